import pytest

from tests.flow.marked import JAVASCRIPT, scan_cases

NAMES = {
    "require-forms": """
        const shell = require("./shell");
        const { second: renamed } = require("./shell.js");
        const whole = require("./folder");
        app.get("/", (req, res) => {
          shell.first(req.query.a);
          renamed(req.query.a);
          whole(req.query.a);
          shell.fixed("ls");
        });
        --- shell.js
        const cp = require("node:child_process");
        exports.first = (line) => cp.exec(line); // found command-injection P0
        module.exports.second = function (line) { cp.execSync(line); }; // found
        exports.fixed = (line) => cp.exec(line);
        --- folder/index.js
        module.exports = (line) => require("child_process").exec(line); // found
    """,
    "arguments-handed-on": """
        function run(label, line) {
          exec(label); // found
          exec(line);
        }
        function retry(...args) { return later(() => run(...args)); }
        app.get("/", (req) => retry(req.query.a, "ls"));
    """,
    "re-exports": """
        --- app.ts
        import start, { launch, tools, starred } from "./lib/index.js";
        export function handle(req: Request) {
          start(req.query.a);
          launch(req.query.a as string);
          tools.spaced(req.query.a!);
          starred(req.query.a);
        }
        --- lib/index.ts
        export { default, run as launch } from "./shell";
        export * as tools from "./shell";
        export * from "./more";
        --- lib/shell.ts
        import { exec as sh } from "child_process";
        export default function (line: string) { sh(line); } // found
        export function run(line: string) { sh(line); } // found
        export const spaced = (line: string) => sh(line); // found
        export function launch(line: string) { sh(line); }
        --- lib/more.ts
        import * as cp from "child_process";
        export function starred(line: string) { cp.exec(line); } // found
    """,
    "renamed-exports": """
        const { launch } = require("./tools");
        app.get("/", (req, res) => launch(req.query.a));
        --- tools.js
        function run(line) { require("child_process").exec(line); } // found
        module.exports = { launch: run };
    """,
    "path-mappings": """
        --- tsconfig.json
        {"compilerOptions": {"baseUrl": ".", "paths": {"@lib/*": ["src/lib/*"],}}} // lenient
        --- src/app.ts
        import { run } from "@lib/shell";
        export const handle = (req) => run(req.body.a);
        --- src/lib/shell.ts
        import { exec } from "child_process";
        export function run(line: string) { exec(line); } // found
        --- src/other/shell.ts
        import { exec } from "child_process";
        export function run(line: string) { exec(line); }
    """,
    "renamed-and-shadowed-sinks": """
        const shell = require("util").promisify(exec);
        app.get("/", async (req, res) => {
          await shell(req.query.a); // found
          /a+/.exec(req.query.a);
          {
            const exec = (text) => text.length;
            exec(req.query.a);
          }
        });
    """,
}
CALLS = {
    "each-call-has-its-own-result": """
        const same = (value) => value;
        function pick({ line, note = "ls" }) { return line; }
        app.get("/", (req, res) => {
          exec(same(req.query.a)); // found
          exec(same("ls"));
          exec(pick({ line: req.query.a })); // found
          exec(pick({ line: "ls", note: req.query.a }));
        });
    """,
    "indirect-calls": """
        function called(line) { exec(line); } // found
        function applied(line) { exec(line); } // found
        function bound(line) { exec(line); } // found
        function rest(...parts) { exec(parts.join(" ")); } // found
        function old() { exec(arguments[0]); } // found
        app.get("/", (req, res) => {
          called.call(null, req.query.a);
          applied.apply(null, [req.query.a]);
          bound.bind(null)(req.query.a);
          rest("ls", req.query.a);
          old(req.query.a);
        });
    """,
    "classes": """
        class Base {
          run(line) { exec(line); } // found
          start(line) { this.hook(line); }
        }
        class Child extends Base {
          run(line) { super.run(line); }
          hook(line) { exec(line); } // found
          static plain(line) { exec(line); } // found
          arrow = (line) => exec(line); // found
        }
        class Unrelated {
          run(line) { exec(line); }
        }
        function Old() {}
        Old.prototype.go = function (line) { exec(line); }; // found
        app.get("/", (req, res) => {
          new Child().run(req.query.a);
          new Child().start(req.query.a);
          new Child().arrow(req.query.a);
          Child.plain(req.query.a);
          new Old().go(req.query.a);
          new Unrelated().run("ls");
        });
    """,
    "fields": """
        class Job {
          #line;
          constructor(line, note) { this.#line = line; this.note = note; }
          get shown() { return this.#line; }
          run() {
            exec(this.#line); // found
            exec(this.note);
          }
        }
        app.get("/", (req, res) => {
          const job = new Job(req.query.a, "ls");
          job.run();
          exec(job.shown); // found
          exec(job.note);
          exec(new Job("ls", "ls").note);
        });
    """,
    "closures": """
        const holding = (value) => () => value;
        app.get("/", (req, res) => {
          const line = req.query.a, fixed = "ls";
          let late = "ls";
          function inner() {
            exec(line); // found
            exec(fixed);
            late = line;
          }
          inner();
          exec(late); // found
          exec(holding(line)()); // found
          exec(holding("ls")());
        });
    """,
    "callbacks": """
        function load(value, done) { done(null, value); }
        app.get("/", (req, res) => {
          load(req.query.a, (error, line) => {
            exec(line); // found
            exec(error);
          });
          req.body.lines.forEach((line) => exec(line)); // found
          ["ls", "pwd"].forEach((line) => exec(line));
          exec(req.body.lines.map((line) => line.trim()).join(" ")); // found
          exec(req.body.lines.map(() => "?").join(" "));
          req.on("data", (chunk) => exec(chunk.toString())); // found
        });
    """,
    "promises": """
        const later = (value) => new Promise((resolve) => resolve(value));
        async function read(req) { return req.query.a; }
        app.get("/", async (req, res) => {
          exec(await read(req)); // found
          exec(await later(req.query.a)); // found
          exec(await later("ls"));
          read(req).then((line) => line.trim()).then((line) => exec(line)); // found
          read(req).then(() => "ls").then((line) => exec(line));
          const [bad] = await Promise.all([read(req), later("ls")]);
          exec(bad); // found
        });
    """,
}
VALUES = {
    "strings-and-order": """
        app.get("/", (req, res) => {
          let line = "ls";
          exec(line);
          line += req.query?.a ?? "";
          exec(`sudo ${line}`); // found
          exec("sudo ".concat(line.slice(1))); // found
          exec(`kill ${line.length}`);
          line = "ls";
          exec(line);
        });
    """,
    "dead-branches": """
        app.get("/", (req, res) => {
          const name = req.query.a, level = 3;
          if (!level) exec(name);
          if (level * 2 > 5) exec(name); // found
          else exec(name);
          exec(level === 3 ? "ls" : name);
          switch (level) {
            case 2: exec(name); break;
            case 3: console.log("falls through");
            case 4: exec(name); // found
          }
          return;
          exec(name);
        });
    """,
    "what-changes-is-no-constant": """
        let enabled = false;
        const state = { ready: false };
        function enable() { enabled = true; state.ready = true; }
        app.get("/", (req, res) => {
          if (enabled) exec(req.query.a); // found
          if (state.ready) exec(req.query.b); // found
          if ([]) exec(req.query.c); // found
          if (1 == "1") exec(req.query.d); // found
          for (let i = 0; i < 3; i++) {
            if (i > 0) exec(req.query.e); // found
          }
        });
    """,
    "object-slots": """
        app.get("/", (req, res) => {
          const slots = { bad: req.query.a, good: "ls" };
          exec(slots.bad); // found
          exec(slots["good"]);
          const { bad, good } = { ...slots };
          exec(bad); // found
          exec(good);
          exec(slots[pick()]); // found
          slots.bad = "ls";
          exec(slots.bad);
        });
    """,
    "array-and-map-slots": """
        app.get("/", (req, res) => {
          const items = ["ls", req.query.a];
          exec(items[0]);
          exec(items[1]); // found
          const map = new Map();
          map.set("bad", req.query.a);
          map.set("good", "ls");
          exec(map.get("bad")); // found
          exec(map.get("good"));
          const parts = [];
          parts.push(req.query.a);
          for (const part of parts) exec(part); // found
        });
    """,
    "shared-objects": """
        function put(slots, value) { slots.line = value; }
        app.get("/", (req, res) => {
          const one = { line: "ls" }, two = {}, three = {};
          const same = one;
          same.line = req.query.a;
          exec(one.line); // found
          put(two, req.query.a);
          exec(two.line); // found
          Object.assign(three, { line: req.query.a });
          exec(three.line); // found
        });
    """,
}
DEFENCES = {
    "guards": r"""
        const ALLOWED = ["ls", "pwd"];
        const isKnown = (name) => new Set(ALLOWED).has(name);
        app.get("/", (req, res) => {
          let name = req.query.a;
          if (ALLOWED.includes(name)) exec(name);
          else exec(name); // found
          if (isKnown(name)) exec(name);
          if (name === "ls" || ready()) exec(name); // found
          if (/\w+/.test(name)) exec("ls " + name); // found
          if (!/^\w+$/.test(name)) return res.sendStatus(400);
          exec("ls " + name);
          name = req.query.b;
          exec("ls " + name); // found
        });
    """,
    "a-prefix-check-needs-a-normal-path": """
        const fs = require("fs"), path = require("path");
        app.get("/", (req, res) => {
          const raw = "/srv/files/" + req.query.a;
          if (raw.startsWith("/srv/files/")) fs.readFileSync(raw); // found path-traversal
          const normal = path.resolve("/srv/files", req.query.a);
          if (normal.startsWith("/srv/files/")) fs.readFileSync(normal);
        });
    """,
    "sanitizers-by-class": """
        const escapeHtml = require("escape-html");
        const tidy = (text) => text.replace(/</g, "&lt;").replace(/"/g, "&quot;");
        const sanitize = (text) => text.replace("<", "&lt;"); // found incomplete-validation
        app.get("/", (req, res) => {
          const name = req.query.a;
          res.send("<b>" + escapeHtml(name));
          exec("ls " + escapeHtml(name)); // found command-injection
          res.send("<b>" + decodeURIComponent(encodeURIComponent(name))); // found xss
          res.send("<b>" + tidy(name));
          res.send("<b>" + sanitize(name)); // found xss
          exec("kill " + parseInt(name, 10));
        });
    """,
    "the-place-in-the-text": """
        const pool = new (require("pg").Pool)();
        app.get("/", (req, res) => {
          const name = req.query.a;
          pool.query("SELECT * FROM t WHERE a = $1", [name]);
          pool.query(`SELECT * FROM t WHERE a = '${name}'`); // found sql-injection
          fetch(`https://api.shop.invalid/items?q=${name}`);
          fetch(`https://${name}/items`); // found ssrf
        });
    """,
}
EXPOSURE = {
    "login": """
        const { requireAuth } = require("./auth");
        function named(req, res) { exec(req.query.a); } // found P1
        function both(req, res) { exec(req.query.a); } // found P0
        app.get("/a", requireAuth, (req, res) => exec(req.query.a)); // found P1
        app.get("/b", (req, res) => exec(req.query.a)); // found P0
        app.get("/c", requireAuth, named);
        app.get("/d", requireAuth, both);
        app.get("/e", both);
    """,
    "login-for-later-routes": """
        const { requireAuth } = require("./auth");
        app.get("/before", (req, res) => exec(req.query.a)); // found P0
        app.use(requireAuth);
        app.get("/after", (req, res) => exec(req.query.a)); // found P1
    """,
    "nest": """
        --- controller.ts
        import { Controller, Get, Query, UseGuards } from "@nestjs/common";
        import { AuthGuard } from "@nestjs/passport";
        import { Shell } from "./shell";
        @Controller()
        export class Jobs {
          constructor(private readonly shell: Shell) {}
          @Get("a") outside(@Query("a") line: string) { this.shell.open(line); }
          @UseGuards(AuthGuard("jwt"))
          @Get("b") inside(@Query("a") line: string) { this.shell.closed(line); }
        }
        --- shell.ts
        import { exec } from "child_process";
        export class Shell {
          open(line: string) { exec(line); } // found P0
          closed(line: string) { exec(line); } // found P1
        }
    """,
    "other-servers-and-browsers": """
        --- koa.js
        const { exec } = require("child_process");
        module.exports = async (ctx) => exec(ctx.request.body.a); // found P0
        --- app/api/route.ts
        import { exec } from "child_process";
        export async function POST(incoming: Request) { exec((await incoming.json()).a); } // found P0
        --- page.js
        document.body.innerHTML = location.hash.slice(1); // found xss
        document.body.textContent = location.hash.slice(1);
        --- Page.tsx
        import { useParams } from "react-router-dom";
        export function Page() {
          const { name } = useParams();
          const plain = <b>{name}</b>;
          return <b dangerouslySetInnerHTML={{ __html: name }} />; // found xss
        }
    """,
    "code-for-testing": """
        app.get("/", (req, res) => exec(req.query.a)); // found P0
        --- server.test.js
        module.exports = (req) => require("child_process").exec(req.query.a); // found P2
    """,
    "library": """
        --- package.json
        {"name": "archiver", "main": "index.js"}
        --- index.js
        const { exec } = require("child_process");
        function run(line) { exec(line); } // found P2
        function unused(folder) { exec("tar x " + folder); }
        exports.pack = (folder) => run("tar c " + folder);
    """,
    "remote-input-reaches-a-library": """
        --- site/package.json
        {"private": true, "dependencies": {"@shop/packer": "*"}}
        --- site/app.js
        const { pack } = require("@shop/packer");
        module.exports = (req) => pack(req.query.a);
        --- packer/package.json
        {"name": "@shop/packer", "main": "index.js"}
        --- packer/index.js
        const { exec } = require("child_process");
        exports.pack = (folder) => exec("tar c " + folder); // found P0
        exports.unpack = (folder) => exec("tar x " + folder); // found P2
    """,
    "two-services-with-one-module-name": """
        --- billing/app.js
        module.exports = (req) => require("./utils").run(req.query.a);
        --- billing/utils.js
        exports.run = (line) => require("child_process").exec(line); // found
        --- mailer/app.js
        module.exports = () => require("./utils").run("ls");
        --- mailer/utils.js
        exports.run = (line) => require("child_process").exec(line);
    """,
}
KNOWN_FALSE_ALARMS = {
    "a-getter-mixes-instances": """
        class Job {
          constructor(line) { this.line = line; }
          get shown() { return this.line; }
        }
        app.get("/", (req, res) => {
          exec(new Job(req.query.a).shown); // found
          exec(new Job("ls").shown);
        });
    """,
}
CASES = NAMES | CALLS | VALUES | DEFENCES | EXPOSURE


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    return scan_cases(tmp_path_factory, CASES | KNOWN_FALSE_ALARMS, JAVASCRIPT)


@pytest.mark.parametrize("name", CASES)
def test_the_marked_lines_are_found_and_no_others(scanned, name):
    scanned.check(name)


@pytest.mark.xfail(strict=True, reason="a getter is read as a function of every instance of its class")
@pytest.mark.parametrize("name", KNOWN_FALSE_ALARMS)
def test_known_false_alarms(scanned, name):
    scanned.check(name)
