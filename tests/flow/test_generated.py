"""Programs made of random steps, each with a known effect on whether the value is untrusted."""

import random
from dataclasses import dataclass

import pytest

from tests.flow.marked import JAVASCRIPT, PYTHON, Family, scan_cases

SEEDS = range(60)
MAX_STEPS = 7


@dataclass(frozen=True)
class Dialect:
    """A step makes `NEW` from `OLD`. `N` keeps its other names apart."""

    family: Family
    start: str
    keeping: tuple[str, ...]
    clearing: tuple[str, ...]
    sink: str
    mark: str
    end: str
    helpers: str


DIALECTS = {
    "python": Dialect(
        PYTHON,
        "import shlex\nfrom helpers import *\ndef view(flag):\n    v0 = request.args['a']",
        (
            "NEW = OLD",
            "NEW = f'a {OLD} b'",
            "NEW = 'a' + OLD.strip()",
            "NEW = same(OLD)",
            "NEW = second('a', OLD)",
            "NEW = Box(OLD, 'a').left",
            "NEW = Box(OLD, 'a').take()",
            "NEW = holding(OLD)()",
            "NEW = {'k': OLD, 'j': 'a'}['k']",
            "_, NEW = 'a', OLD",
            "dN = {}\ndN['k'] = OLD\nNEW = dN['k']",
            "lN = ['a']\nlN.append(OLD)\nNEW = lN[1]",
            "NEW = OLD if flag else 'a'",
            "NEW = 'a'\nif 2 > 1:\n    NEW = OLD",
            "NEW = 'a'\nfor _ in flag:\n    NEW = NEW + OLD",
            "try:\n    NEW = OLD\n    flag()\nexcept OSError:\n    NEW = 'a'",
            "NEW = (lambda x: x)(OLD)",
            "def fN():\n    return OLD\nNEW = fN()",
        ),
        (
            "NEW = OLD\nNEW = 'a'",
            "NEW = shlex.quote(OLD)",
            "NEW = str(int(OLD))",
            "NEW = second(OLD, 'a')",
            "NEW = Box(OLD, 'a').right",
            "NEW = {'k': OLD, 'j': 'a'}['j']",
            "NEW = OLD if 1 > 2 else 'a'",
            "NEW = OLD if OLD in ('a', 'b') else 'a'",
        ),
        "os.system('ls ' + OLD)",
        "  # found",
        "",
        """--- helpers.py
def same(value): return value
def second(one, other): return other
def holding(value): return lambda: value
class Box:
    def __init__(self, left, right):
        self.left = left
        self.right = right
    def take(self): return self.left
""",
    ),
    "javascript": Dialect(
        JAVASCRIPT,
        'const { same, second, holding, Box } = require("./helpers");\n'
        "async function view(req, flag) {\n    const v0 = req.params.a;",
        (
            "const NEW = OLD;",
            "const NEW = `a ${OLD} b`;",
            "const NEW = 'a' + OLD.trim();",
            "const NEW = same(OLD);",
            "const NEW = second('a', OLD);",
            "const NEW = new Box(OLD, 'a').left;",
            "const NEW = new Box(OLD, 'a').take();",
            "const NEW = holding(OLD)();",
            "const { k: NEW } = { k: OLD, j: 'a' };",
            "const [, NEW] = ['a', OLD];",
            "const dN = {};\ndN.k = OLD;\nconst NEW = dN.k;",
            "const lN = ['a'];\nlN.push(OLD);\nconst NEW = lN[1];",
            "const NEW = flag ? OLD : 'a';",
            "let NEW = 'a';\nif (2 > 1) NEW = OLD;",
            "let NEW = 'a';\nfor (const _ of flag) NEW += OLD;",
            "let NEW = 'a';\n[OLD].forEach((x) => { NEW = x; });",
            "const NEW = await Promise.resolve(OLD).then((x) => x);",
            "const NEW = await new Promise((done) => done(OLD));",
        ),
        (
            "let NEW = OLD;\nNEW = 'a';",
            "const NEW = String(parseInt(OLD));",
            "const NEW = second(OLD, 'a');",
            "const NEW = new Box(OLD, 'a').right;",
            "const { j: NEW } = { k: OLD, j: 'a' };",
            "const NEW = 1 > 2 ? OLD : 'a';",
            "const NEW = ['a', 'b'].includes(OLD) ? OLD : 'a';",
        ),
        "exec('ls ' + OLD);",
        " // found",
        "}\n",
        """--- helpers.js
exports.same = (value) => value;
exports.second = (one, other) => other;
exports.holding = (value) => () => value;
exports.Box = class Box {
  constructor(left, right) { this.left = left; this.right = right; }
  take() { return this.left; }
};
""",
    ),
}


def program(dialect, seed):
    """A chain of steps with a sink after each. The sinks are marked until a step clears the value."""
    dice = random.Random(seed)
    count = dice.randint(2, MAX_STEPS)
    cleared_at = dice.randint(1, count + 1)
    lines = [dialect.start]
    for number in range(count):
        step = dice.choice(dialect.clearing if number == cleared_at else dialect.keeping)
        step = step.replace("NEW", f"v{number + 1}").replace("OLD", f"v{number}").replace("N", str(number))
        sink = dialect.sink.replace("OLD", f"v{number + 1}") + dialect.mark * (number < cleared_at)
        lines += [f"    {line}" for line in (*step.split("\n"), sink)]
    return "\n".join(lines) + "\n" + dialect.end + dialect.helpers


@pytest.mark.parametrize("language", DIALECTS)
def test_a_sink_is_found_exactly_when_no_step_before_it_clears_the_value(tmp_path_factory, language):
    dialect = DIALECTS[language]
    cases = {f"seed-{seed}": program(dialect, seed) for seed in SEEDS}
    scanned = scan_cases(tmp_path_factory, cases, dialect.family)
    for name in cases:
        scanned.check(name)
