import pytest

from tests.flow.marked import PYTHON, scan_cases

NAMES = {
    "import-forms": """
        import shell, shell as renamed, pkg.deep
        from shell import third as other
        from starred import *
        def view():
            shell.first(request.args["a"])
            renamed.second(request.args["a"])
            other(line=request.args["a"])
            pkg.deep.run(request.args["a"])
            everything(request.args["a"])
            shell.fixed("ls")
        --- shell.py
        import os
        def first(line): os.system(line)  # found command-injection P0
        def second(line): os.system(line)  # found
        def third(line): os.system(line)  # found
        def fixed(line): os.system(line)
        --- starred.py
        import os
        def everything(line): os.system(line)  # found
        --- pkg/__init__.py
        --- pkg/deep.py
        import os
        def run(line): os.system(line)  # found
    """,
    "re-exports": """
        from pkg import launch, read
        def view():
            launch(read())
        --- pkg/__init__.py
        from .inner import start as launch
        from .inner.reading import *
        --- pkg/inner/__init__.py
        from ..shell import run as start
        --- pkg/inner/reading.py
        from flask import request
        def read(): return request.form["a"]
        --- pkg/shell.py
        import os
        def run(line): os.system(line)  # found
        def launch(line): os.system(line)
    """,
    "renamed-sinks": """
        import subprocess as sp
        from os import popen as pipe
        shell = os.system
        def view():
            from os import system as local
            sp.run(request.args["a"], shell=True)  # found
            pipe(request.args["a"])  # found
            shell(request.args["a"])  # found
            local(request.args["a"])  # found
        def shadowed(eval):
            eval(request.args["a"])
    """,
    "import-cycle": """
        import one
        def view(): one.start(request.args["a"])
        --- one.py
        import os, two
        def start(line): two.relay(line)
        def end(line): os.system(line)  # found
        --- two.py
        import one
        def relay(line): one.end(line)
    """,
    "globals": """
        last = ""
        fixed = "ls"
        def remember():
            global last
            last = request.args["a"]
            fixed = request.args["a"]
        def replay():
            os.system(last)  # found
            os.system(fixed)
    """,
}
CALLS = {
    "each-call-has-its-own-result": """
        def same(value): return value
        def second(one, other): return other
        def view():
            os.system(same(request.args["a"]))  # found
            os.system(same("ls"))
            os.system(second(request.args["a"], "ls"))
            os.system(second(other=request.args["a"], one="ls"))  # found
    """,
    "packed-arguments": """
        def spread(*parts): os.system(" ".join(parts))  # found
        def named(**options): os.system(options["line"])  # found
        def target(line, note):
            os.system(line)  # found
        def view():
            spread("ls", request.args["a"])
            named(line=request.args["a"])
            target(**{"line": request.args["a"], "note": "x"})
    """,
    "recursion": """
        def down(value, count): return down(value + "x", count - 1) if count else value
        def view(count):
            os.system(down(request.args["a"], count))  # found
            os.system(down("ls", count))
    """,
    "classes": """
        class Base:
            def run(self, line): os.system(line)  # found
            def start(self, line): self.hook(line)
        class Child(Base):
            def run(self, line): super().run(line)
            def hook(self, line): os.system(line)  # found
            @staticmethod
            def plain(line): os.system(line)  # found
            @classmethod
            def bound(cls, line): os.system(line)  # found
        class Unrelated:
            def run(self, line): os.system(line)
        def view():
            Child().run(request.args["a"])
            Child().start(request.args["a"])
            Child.plain(request.args["a"])
            Child.bound(request.args["a"])
            Unrelated().run("ls")
    """,
    "fields": """
        class Job:
            def __init__(self, line, note):
                self.line = line
                self.note = note
            @property
            def shown(self): return self.line
            def run(self):
                os.system(self.line)  # found
                os.system(self.note)
        def view():
            job = Job(request.args["a"], "ls")
            job.run()
            os.system(job.shown)  # found
            os.system(job.note)
            os.system(Job("ls", "ls").line)
    """,
    "setters-and-nested-objects": """
        class Box:
            def put(self, value): self.value = value
            def take(self): return self.value
        class Shelf:
            def __init__(self, box): self.box = box
        def view():
            box = Box()
            box.put(request.args["a"])
            os.system(Shelf(box).box.take())  # found
    """,
    "dataclasses": """
        from dataclasses import dataclass
        @dataclass
        class Job:
            line: str
            note: str
        def view():
            job = Job(request.args["a"], note="ls")
            os.system(job.line)  # found
            os.system(job.note)
    """,
    "closures": """
        def holding(value):
            def get(): return value
            return get
        def view():
            line, fixed = request.args["a"], "ls"
            def inner():
                os.system(line)  # found
                os.system(fixed)
            inner()
            os.system(holding(line)())  # found
            os.system(holding("ls")())
    """,
    "writes-to-captured-variables": """
        def view():
            line = "ls"
            def fill():
                nonlocal line
                line = request.args["a"]
            fill()
            os.system(line)  # found
        def later():
            run = lambda: os.system(line)  # found
            line = request.args["a"]
            run()
    """,
    "callbacks": """
        import threading
        from functools import partial
        def apply(function, value): return function(value)
        def given(line): os.system(line)  # found
        def threaded(line): os.system(line)  # found
        def mapped(line): os.system(line)  # found
        def bound(line): os.system(line)  # found
        def view():
            apply(given, request.args["a"])
            threading.Thread(target=threaded, args=(request.args["a"],)).start()
            list(map(mapped, request.args.getlist("a")))
            partial(bound, request.args["a"])()
    """,
    "coroutines-and-generators": """
        async def fetch(): return request.args["a"]
        async def fixed(): return "ls"
        def lines(): yield request.args["a"]
        async def view():
            os.system(await fetch())  # found
            os.system(await fixed())
            for line in lines():
                os.system(line)  # found
    """,
    "decorators-are-transparent": """
        from somewhere import timed
        @timed
        def run(line): os.system(line)  # found
        def view(): run(request.args["a"])
    """,
}
VALUES = {
    "strings": """
        def view():
            name = request.args["a"]
            os.system(f"ls {name!s:>4}")  # found
            os.system("ls %s" % name)  # found
            os.system("ls {}".format(name))  # found
            os.system(" ".join(["ls", name]))  # found
            os.system(name[1:].strip().encode().decode())  # found
            os.system(f"ls {len(name)} {name == 'x'}")
    """,
    "order": """
        def view(flag):
            line = "ls"
            os.system(line)
            line = request.args["a"]
            copy = line
            line = "ls"
            os.system(line)
            os.system(copy)  # found
            if flag:
                copy = "ls"
            os.system(copy)  # found
    """,
    "loops-and-exceptions": """
        def looping(items):
            line = "ls"
            for _ in items:
                os.system(line)  # found
                line = request.args["a"]
        def failing():
            try:
                line = request.args["a"]
                check(line)
                line = "ls"
            except ValueError:
                os.system(line)  # found
    """,
    "dead-branches": """
        def view():
            name, level = request.args["a"], 3
            if not level:
                os.system(name)
            if level * 2 > 5:
                os.system(name)  # found
            else:
                os.system(name)
            os.system("ls" if "b" in "abc" else name)
            match "xy"[1]:
                case "x": os.system(name)
                case "y": os.system(name)  # found
            return
            os.system(name)
    """,
    "a-setting-can-be-switched-on": """
        from settings import DEBUG
        def view():
            if DEBUG:
                os.system(request.args["a"])  # found
        --- settings.py
        DEBUG = False
    """,
    "a-flag-that-changes-is-no-constant": """
        enabled = False
        def enable():
            global enabled
            enabled = True
        def view():
            if enabled:
                os.system(request.args["a"])  # found
        def counting(items):
            count = 0
            for _ in items:
                if count > 0:
                    os.system(request.args["a"])  # found
                count += 1
    """,
    "a-filled-container-is-no-constant": """
        known = {}
        def register(name): known[name] = True
        def view():
            parts = []
            parts.append("x")
            if parts:
                os.system(request.args["a"])  # found
            if known:
                os.system(request.args["b"])  # found
    """,
    "a-default-is-no-constant": """
        def run(line, really=False):
            if really:
                os.system(line)  # found
        class Runner:
            enabled = False
            def enable(self): self.enabled = True
            def run(self):
                if self.enabled:
                    os.system(request.args["a"])  # found
        def view(): run(request.args["a"], really=True)
    """,
    "dictionary-slots": """
        def view(key):
            slots = {"bad": request.args["a"], "good": "ls"}
            os.system(slots["bad"])  # found
            os.system(slots["good"])
            os.system(slots.get("good"))
            os.system(slots[key])  # found
            slots["bad"] = "ls"
            os.system(slots["bad"])
            slots[key] = request.args["a"]
            os.system(slots["good"])  # found
    """,
    "list-slots": """
        def view():
            items = ["ls", request.args["a"]]
            os.system(items[0])
            os.system(items[-1])  # found
            good, bad = items
            os.system(good)
            os.system(bad)  # found
            items.pop(0)
            os.system(items[0])  # found
            os.system([item.strip() for item in items][0])  # found
    """,
    "a-second-name-shares-the-object": """
        def view():
            slots = {"line": "ls"}
            same = slots
            same["line"] = request.args["a"]
            os.system(slots["line"])  # found
    """,
    "a-callee-fills-its-argument": """
        def fill(items): items.append(request.args["a"])
        def put(slots, value): slots["line"] = value
        def view():
            items, slots = [], {"note": "ls"}
            fill(items)
            put(slots, request.args["a"])
            os.system(items[0])  # found
            os.system(slots["line"])  # found
            os.system(slots["note"])
    """,
    "a-chosen-constant": """
        COMMANDS = {"list": "ls", "where": "pwd"}
        def view():
            os.system(COMMANDS[request.args["a"]])
            os.system(COMMANDS.get(request.args["a"], "ls"))
            os.system(COMMANDS.get("x", request.args["a"]))  # found
    """,
}
DEFENCES = {
    "guards": """
        ALLOWED = {"ls", "pwd"}
        def view(flag):
            name = request.args["a"]
            if name in ALLOWED:
                os.system(name)
            else:
                os.system(name)  # found
            if name == "ls" and flag:
                os.system(name)
            if name == "ls" or flag:
                os.system(name)  # found
            if not name.isalnum():
                return
            os.system(name)
            name = request.args["b"]
            os.system(name)  # found
    """,
    "patterns": r"""
        import re
        def view():
            name = request.args["a"]
            if re.fullmatch(r"[a-z0-9]+", name):
                os.system("ls " + name)
            if re.match(r"[a-z0-9]+", name):
                os.system("ls " + name)  # found
            if re.fullmatch(r".+", name):
                os.system("ls " + name)  # found
    """,
    "helper-predicates": """
        def is_known(name): return name in ("ls", "pwd")
        def is_safe(name): return len(name) < 80
        def require_known(name):
            if name not in ("ls", "pwd"):
                raise ValueError(name)
        def view():
            name = request.args["a"]
            if is_known(name):
                os.system(name)
            if is_safe(name):
                os.system(name)  # found
            require_known(name)
            os.system(name)
    """,
    "a-check-that-stops-nothing": """
        def view():
            name, other = request.args["a"], request.args["b"]
            if name not in ("ls", "pwd"):
                print("unknown")
            os.system(name)  # found
            if other.isdigit():
                os.system(name)  # found
    """,
    "a-prefix-check-needs-a-normal-path": """
        from pathlib import Path
        def raw():
            path = os.path.join("/srv/files", request.args["a"])
            if path.startswith("/srv/files/"):
                open(path)  # found path-traversal
        def only_joined():
            path = Path("/srv/files", request.args["a"])
            if path.is_relative_to("/srv/files"):
                open(path)  # found path-traversal
        def resolved():
            path = Path("/srv/files", request.args["a"]).resolve()
            if path.is_relative_to("/srv/files"):
                open(path)
        def normal():
            path = os.path.realpath(os.path.join("/srv/files", request.args["a"]))
            if path.startswith("/srv/files/"):
                open(path)
    """,
    "sanitizers-by-class": """
        import html, shlex
        from flask import make_response
        def view():
            name = request.args["a"]
            os.system("ls " + shlex.quote(name))
            os.system("ls " + html.escape(name))  # found command-injection
            make_response("<b>" + html.escape(name))
            make_response("<b>" + shlex.quote(name))  # found xss
            make_response("<b>" + html.unescape(html.escape(name)))  # found xss
            os.system(f"kill {int(name)}")
            open(os.path.join("/srv", os.path.basename(name)))
    """,
    "every-branch-must-sanitize": """
        import shlex
        def view(flag):
            name = request.args["a"]
            os.system("ls " + (shlex.quote(name) if flag else name))  # found
            os.system("ls " + (shlex.quote(name) if flag else "."))
    """,
    "an-escaper-is-known-by-its-body": """
        import shlex
        def tidy(text): return shlex.quote(text)
        def sanitize(text): return text.strip()
        def view():
            os.system("ls " + tidy(request.args["a"]))
            os.system("ls " + sanitize(request.args["a"]))  # found
    """,
    "the-place-in-the-text": """
        import requests, sqlite3
        def view():
            name = request.args["a"]
            cursor = sqlite3.connect("shop.db").cursor()
            cursor.execute("SELECT * FROM t WHERE a = ?", (name,))
            cursor.execute(f"SELECT * FROM t WHERE a = '{name}'")  # found sql-injection
            requests.get(f"https://api.shop.invalid/items?q={name}")
            requests.get(f"https://{name}/items")  # found ssrf
    """,
}
EXPOSURE = {
    "login": """
        from flask_login import login_required
        def private(line): os.system(line)  # found P1
        def shared(line): os.system(line)  # found P0
        @app.route("/in")
        @login_required
        def inside():
            os.system(request.args["a"])  # found P1
            private(request.args["a"])
            shared(request.args["a"])
        @app.route("/out/<name>")
        def outside(name):
            os.system(name)  # found P0
            shared(name)
    """,
    "django": """
        --- views.py
        import os
        from django.contrib.auth.mixins import LoginRequiredMixin
        from django.views import View
        class Open(View):
            def get(self, request): os.system(request.GET["a"])  # found P0
        class Closed(LoginRequiredMixin, View):
            def get(self, request): os.system(request.GET["a"])  # found P1
    """,
    "fastapi": """
        --- api.py
        import os
        from fastapi import Depends, FastAPI
        from users import get_current_user
        api = FastAPI()
        @api.get("/a")
        def outside(name: str, count: int):
            os.system(name)  # found P0
            os.system(f"kill {count}")
        @api.get("/b")
        def inside(name: str, user=Depends(get_current_user)):
            os.system(name)  # found P1
    """,
    "other-servers": """
        --- with_aiohttp.py
        import os
        from aiohttp import web
        async def handle(request): os.system((await request.post())["a"])  # found P0
        --- with_tornado.py
        import os, tornado.web
        class Page(tornado.web.RequestHandler):
            def get(self): os.system(self.get_argument("a"))  # found P0
        --- with_graphene.py
        import os, graphene
        class Query(graphene.ObjectType):
            def resolve_ping(root, info, host): os.system(host)  # found P0
        --- with_gradio.py
        import os, gradio
        def answer(text): os.system(text)  # found P0
        gradio.Interface(answer, "text", "text")
        --- with_nothing.py
        import os
        from http.server import BaseHTTPRequestHandler
        class Page(BaseHTTPRequestHandler):
            def do_GET(self): os.system(self.path)  # found P0
    """,
    "code-for-testing": """
        def view(): os.system(request.args["a"])  # found P0
        --- tests/server.py
        import os, flask
        def view(): os.system(flask.request.args["a"])  # found P2
        --- examples/server.py
        import os, flask
        def view(): os.system(flask.request.args["a"])  # found P2
    """,
    "library": """
        --- pyproject.toml
        [project]
        name = "archiver"
        --- archiver/__init__.py
        import os
        def pack(folder): _run("tar c " + folder)
        def _run(line): os.system(line)  # found P2
        def _unused(folder): os.system("tar x " + folder)
        def run_command(command): os.system(command)
        --- scripts/release.py
        import os
        def tag(version): os.system("git tag " + version)
        --- archiver/migrations/0002_rename.py
        import os
        def forwards(folder): os.system("mv old " + folder)
    """,
    "pydantic-numbers": """
        from pydantic import UUID4
        @app.get("/{key}/{name}")
        def view(key: UUID4, name: str):
            os.system(f"show {key}")
            os.system(f"show {name}")  # found
    """,
    "an-application-has-no-public-parameters": """
        def pack(folder): os.system("tar c " + folder)
        def view(): os.system(request.args["a"])  # found
    """,
    "remote-input-reaches-a-library": """
        from packer import pack
        def view(): pack(request.args["a"])
        --- pyproject.toml
        [project]
        name = "site"
        dependencies = ["packer"]
        --- libs/packer/pyproject.toml
        [project]
        name = "packer"
        --- libs/packer/packer/__init__.py
        import os
        def pack(folder): os.system("tar c " + folder)  # found P0
        def unpack(folder): os.system("tar x " + folder)  # found P2
    """,
    "two-services-with-one-module-name": """
        --- billing/pyproject.toml
        --- billing/main.py
        import os, utils
        from flask import request
        def view():
            utils.run(request.args["a"])
            os.system(utils.read())
        --- billing/utils.py
        import os
        def run(line): os.system(line)  # found
        def read(): return "ls"
        --- mailer/pyproject.toml
        --- mailer/main.py
        import os, utils
        def job():
            utils.run("ls")
            os.system(utils.read())  # found
        --- mailer/utils.py
        import os
        from flask import request
        def run(line): os.system(line)
        def read(): return request.args["a"]
    """,
    "two-services-with-no-manifests": """
        --- billing/main.py
        import utils
        from flask import request
        def view(): utils.run(request.args["a"])
        --- billing/utils.py
        import os
        def run(line): os.system(line)  # found
        --- mailer/main.py
        import utils
        def job(): utils.run("ls")
        --- mailer/utils.py
        import os
        def run(line): os.system(line)
    """,
}
CASES = NAMES | CALLS | VALUES | DEFENCES | EXPOSURE


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    return scan_cases(tmp_path_factory, CASES, PYTHON)


@pytest.mark.parametrize("name", CASES)
def test_the_marked_lines_are_found_and_no_others(scanned, name):
    scanned.check(name)
