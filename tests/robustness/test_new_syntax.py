"""Recent syntax neither hides the code after it nor makes a valid file a gap."""

PYTHON_FLAW = 'import os\nfrom flask import request\nos.system(request.args["host"])\n'
SCRIPT_FLAW = 'require("express")().get("/", (req) => require("child_process").exec(req.query.host));\n'
PYTHON = [
    "def first[T: (int, str), *Ts, **P](items: list[T]) -> T: ...",
    "class Box[T = int, *Ts = *tuple[int], **P = [int]]: ...",
    "type Pair[T] = tuple[T, T]",
    'text = f"{names["a"]!r:>{width}} {"\\n".join(rows)} {value = }"',
    'text = t"select {name}"',
    "try:\n    run()\nexcept* OSError:\n    pass",
    "try:\n    run()\nexcept OSError, ValueError:\n    pass",
    'match point:\n    case {"x": [1, *rest], **more} | Point(x=0) if rest:\n        pass',
    "with (open(a) as one, open(b) as two,):\n    pass",
    "def spread(*args: *Ts):\n    return table[*args]",
    "lazy import json\nlazy from pathlib import Path",
    "flat = [*row for row in rows]",
]
JAVASCRIPT = [
    'import data from "./a.json" with { type: "json" };',
    'export { default } from "./a.json" with { type: "json" };',
    'import defer * as later from "./later.js";',
    "{ using file = open(); await using lock = take(); }",
    "class A { static #n = 1_000n; static { A.#n ??= 2; } has(o) { return #n in o; } }",
    "@sealed class A { @logged accessor name = 1; }",
    "const letters = /[\\p{L}--[a-z]]/v;",
]
TYPESCRIPT = [
    'export type * from "./types";\nexport type * as shapes from "./shapes";',
    "const table = { a: 1 } as const satisfies Record<string, number>;",
    "function keep<const T extends readonly unknown[]>(items: T) {}",
    "type Ask = {\n  <const A>(a: A): Box<A>\n  <const B extends Box<any>>(b: B): Box<B>\n}",
    "interface Channel<in A, out B, in out C> {}",
    "type Head<T> = T extends [infer H extends string, ...unknown[]] ? H : never;",
    'type Keys<T> = { [K in keyof T as `get${K & string}`]-?: import("./a").B<T[K]>[] };',
    "abstract class A { declare readonly a: 1; override accessor b = 2; }",
]


def test_a_flaw_after_recent_syntax_is_found_and_the_file_is_no_gap(scan_files):
    files = {f"a{number}.py": f"{code}\n{PYTHON_FLAW}" for number, code in enumerate(PYTHON)}
    for suffix, samples in (("js", JAVASCRIPT), ("ts", JAVASCRIPT + TYPESCRIPT), ("tsx", TYPESCRIPT)):
        files |= {f"a{number}.{suffix}": f"{code}\n{SCRIPT_FLAW}" for number, code in enumerate(samples)}
    report = scan_files(files)
    assert [(gap.file, files[gap.file].split("\n")[0]) for gap in report.coverage.gaps] == []
    assert {finding.file for finding in report.findings} == files.keys()


def test_matching_goes_on_past_broken_code_whose_lines_are_a_gap(scan_files):
    report = scan_files(
        {"a.py": f"one = 1\ntwo = ) 2\n{PYTHON_FLAW}", "a.ts": f"let one = 1;\nlet two = ) 2;\n{SCRIPT_FLAW}"}
    )
    assert {(finding.file, finding.line_range[0]) for finding in report.findings} == {
        ("a.py", 5),
        ("a.ts", 3),
    }
    gaps = {(gap.kind, gap.file, gap.line_range) for gap in report.coverage.gaps}
    assert gaps == {("parse_failure", "a.py", (2, 2)), ("parse_failure", "a.ts", (2, 2))}


def test_valid_code_that_a_grammar_lacks_is_no_gap(scan_files):
    echo = '<?php echo $_GET["name"];\n'
    page = "<script>\n%s\ndocument.write(location.hash);\n</script>\n"
    files = {
        "list.php": f'<p><?= $a, f(1, 2), ", ", $b ?>, <?= $c, $d ?></p>\n{echo}',
        "archive.php": f"{echo}__HALT_COMPILER(); ?>\n<?php ) data (",
        "block.rb": "def run(&)\n  each(\n    1,\n    &\n  )\n  system(params[:name])\nend\n",
        "raw.js": f"const folder = String.raw`C:\\users`;\n{SCRIPT_FLAW}",
        "generic.ts": f"expectType<<T extends string>(item: T) => T>();\n{SCRIPT_FLAW}",
        "value.html": page % "document.title = {{ {\n  'a': 1\n} | tojson }}; document.write(1);",
        "view.cshtml": page % "@if (Model.Shown)\n{\n<text>\ndocument.write(1);\n</text>\n}",
    }
    report = scan_files(files)
    assert [gap.file for gap in report.coverage.gaps] == []
    assert {finding.file for finding in report.findings} == files.keys()
