# ruff: noqa: E501
"""Ways in which libraries and servers are commonly written, each with the flaw that it can hide."""

import pytest

from tests.flow.marked import Family, scan_cases

JAVASCRIPT_LIBRARY = Family("index.js", "", {"package.json": '{"name": "tool", "main": "index.js"}\n'})
PYTHON_LIBRARY = Family("tool.py", "", {"pyproject.toml": '[build-system]\n[project]\nname = "tool"\n'})
JAVASCRIPT_CASES = {
    "iife-umd": """
        (function (root, factory) { if (typeof define === 'function') define([], factory); else module.exports = factory(); })(this, function () {
          function set(obj, path, value) {
            var parts = path.split('.'), last = parts.pop();
            parts.forEach(function (p) { obj = obj[p] = obj[p] || {}; }); // found
            obj[last] = value; // found
          }
          return { set: set };
        });
    """,
    "exec-join": """
        var cp = require('child_process');
        module.exports = function (opts, cb) {
          var args = ['convert'];
          if (opts.size) args.push('-size', opts.size);
          cp.exec(args.join(' '), cb); // found
        };
    """,
    "exec-importstar": """
        const cp = __importStar(require("child_process"));
        exports.go = function (u) { cp.exec('open ' + u); }; // found
    """,
    "exec-template-replace": """
        var exec = require('child_process').exec, CMD = 'lsof -i :%p';
        module.exports = function (port) { exec(CMD.replace('%p', port)); }; // found
    """,
    "server-on-request": """
        var http = require('http'), fs = require('fs');
        var s = http.createServer();
        s.on('request', function (a, b) { fs.readFile(__dirname + a.url, function (e, d) { b.end(d); }); }); // found
    """,
    "connect-use": """
        var fs = require('fs'), app = require('connect')();
        app.use(function (r, s, next) { s.end(fs.readFileSync('./pub' + r.url)); }); // found
    """,
    "listing-await": """
        const fs = require('fs/promises');
        module.exports = async (req, res) => res.end((await fs.readdir('.')).map(f => `<a href="${f}">${f}</a>`).join('')); // found
    """,
    "jq-data": """
        +function ($) {
          $(document).on('click', '[data-go]', function () {
            var target = $(this).data('target');
            $(target).show(); // found
          });
        }(jQuery);
    """,
    "jq-dataset": """
        document.querySelectorAll('a').forEach(a => { box.innerHTML = a.dataset.title; }); // found
    """,
    "eval-reviver": """
        exports.load = s => JSON.parse(s, (k, v) => typeof v === 'string' && v.startsWith('function') ? eval('(' + v + ')') : v); // found
    """,
    "redos-trim": r"""
        module.exports = s => s.replace(/^\s*|\s*$/g, ''); // found
    """,
    "redos-built": """
        var part = '(?:[a-z]+-?)*';
        var re = new RegExp('^' + part + '$'); // found
        exports.ok = s => re.test(s);
    """,
    "zip-slip": """
        const unzip = require('unzipper'), fs = require('fs'), path = require('path');
        exports.x = (f, to) => fs.createReadStream(f).pipe(unzip.Parse()).on('entry', e => e.pipe(fs.createWriteStream(path.join(to, e.path)))); // found
    """,
    "zip-jszip": """
        const JSZip = require('jszip'), fs = require('fs'), path = require('path');
        exports.x = async (b, to) => { const z = await JSZip.loadAsync(b); for (const name of Object.keys(z.files)) fs.writeFileSync(path.join(to, name), ''); }; // found
    """,
    "electron-open": """
        const { shell, ipcMain } = require('electron'), cp = require('child_process');
        ipcMain.on('run', (event, name) => cp.exec('tool ' + name)); // found
    """,
    "graphql-resolver": """
        const cp = require('child_process');
        const resolvers = { Query: { ping: (parent, args) => cp.execSync('ping ' + args.host) } }; // found
        new ApolloServer({ resolvers });
    """,
    "trpc": """
        const cp = require('child_process');
        const r = router({ ping: publicProcedure.input(z.object({})).mutation(({ input }) => cp.execSync('ping ' + input.host)) }); // found
    """,
    "h3": """
        export default defineEventHandler(async (event) => fetch(getQuery(event).url)); // found
    """,
    "destructured-req": """
        const fs = require('fs');
        router.get('/f', ({ query }, res) => fs.readFileSync('/srv/' + query.name)); // found
    """,
    "mcp-tool": """
        import { exec } from 'child_process';
        import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
        const server = new McpServer({});
        server.tool('ping', { host: z.string() }, async ({ host }) => exec(`ping ${host}`)); // found
    """,
    "exec-opts-port": """
        const { exec } = require('child_process');
        module.exports = (o) => exec('lsof -i :' + o.port); // found
    """,
    "exec-ssh": """
        module.exports = (conn, d) => conn.exec('ls ' + d, () => {}); // found
    """,
    "exec-assign-exports": """
        var cp = require('child_process');
        function go(p) { cp.exec('file ' + p); } // found
        Object.assign(exports, { go });
    """,
    "exec-wrapped-export": """
        var cp = require('child_process'), pify = require('universalify');
        function go(p, cb) { cp.exec('file ' + p, cb); } // found
        module.exports = pify.fromCallback(go);
    """,
    "pollute-deep-flag": """
        module.exports = function extend() {
          var target = arguments[0], i = 1, deep = false;
          if (typeof target === 'boolean') { deep = target; target = arguments[1]; i = 2; }
          for (; i < arguments.length; i++) { var o = arguments[i];
            for (var name in o) { var src = target[name], copy = o[name];
              if (deep && copy) { target[name] = extend(deep, src || {}, copy); } else target[name] = copy; } } // found
          return target;
        };
    """,
    "serve-send": """
        const send = require('send');
        module.exports = (req, res) => send(req, __dirname + req.url).pipe(res); // found
    """,
    "xss-href-split": """
        var q = location.href.split('?')[1]; document.write(decodeURIComponent(q)); // found
    """,
    "redos-match-arg": """
        exports.f = function (h) { return String(h).match(/ *; *([a-z]+) *$/); }; // found
    """,
    "redos-exported": r"""
        exports.RE = /\s+$/; // found
        exports.trim = s => s.replace(exports.RE, '');
    """,
    "redos-this": r"""
        class A { constructor() { this.re = /[\r\n]+$/; } t(s) { return s.replace(this.re, ''); } } // found
        module.exports = A;
    """,
    "redos-object": r"""
        const R = { tail: /\s+$/ }; // found
        export const t = s => R.tail.test(s);
    """,
}
PYTHON_CASES = {
    "django-success-url": """
        from django.views.generic import FormView
        class Login(FormView):
            def get_success_url(self):
                return self.request.GET.get("next", "/")  # found
    """,
    "location-header": """
        from flask import request, make_response
        def v():
            r = make_response("", 302)
            r.headers["Location"] = request.args["to"]  # found
    """,
    "wsgi": """
        import os
        def app(environ, start_response):
            return open(os.path.join("/srv", environ["PATH_INFO"].lstrip("/")), "rb")  # found
    """,
    "asgi": """
        async def app(scope, receive, send):
            open("/srv" + scope["path"])  # found
    """,
    "lib-yaml-file": """
        import yaml
        def read(path):
            with open(path) as f:
                return yaml.load(f)  # found
    """,
    "lib-pickle-cache": """
        import pickle
        class Cache:
            def get(self, key):
                return pickle.loads(self.redis.get(key))  # found
    """,
    "lib-eval-config": """
        def _parse(line):
            k, v = line.split("=")
            return k, eval(v)  # found
        def load(path):
            return dict(_parse(l) for l in open(path))
    """,
    "lib-eval-llm": """
        class Chain:
            def _call(self, inputs):
                code = self.llm.predict(inputs["q"])
                exec(code)  # found
    """,
    "download-name": """
        import requests, os
        def get(u, d):
            r = requests.get(u)
            name = r.headers["content-disposition"].split("=")[1]
            open(os.path.join(d, name), "wb")  # found
    """,
    "pandas-query": """
        from flask import request
        def v(df): return df.query(request.args["q"])  # found
    """,
    "urllib-request": """
        import urllib.request
        from flask import request
        def v():
            r = urllib.request.Request(request.args["u"])
            urllib.request.build_opener().open(r)  # found
    """,
    "getattr-call": """
        from flask import request
        import tasks
        def v(): return getattr(tasks, request.args["f"])()  # found
        def fixed(): return getattr(tasks, "on_" + request.args["f"])()
    """,
    "self-port": """
        import os
        class S:
            def __init__(self, port): self.port = port
            def kill(self): os.system("fuser -k %s/tcp" % self.port)  # found
    """,
    "dataclass-field": """
        import os
        from dataclasses import dataclass
        @dataclass
        class S:
            host: str
            def ping(self): os.system(f"ping {self.host}")  # found
    """,
    "shell-split": """
        import subprocess, shlex
        def go(u): subprocess.call(shlex.split("git clone %s" % u))  # found
    """,
    "path-storage": """
        from django.core.files.storage import default_storage
        def v(request): return default_storage.open(request.GET["p"])  # found
    """,
    "path-pandas": """
        import pandas as pd
        from flask import request
        def v(): return pd.read_csv("/srv/" + request.args["p"])  # found
        def joined(): return pd.read_csv(os.path.join("/srv", request.args["p"]))  # found
        def upload(): return pd.read_csv(request.files["f"])
    """,
    "path-obj-save": """
        from flask import request
        import os
        def v(img): img.save(os.path.join("/srv", request.form["n"]))  # found
        def field(user): user.photo.save(f"{request.form['n']}.png", content)
    """,
    "path-div-open": """
        from flask import request
        def v(cfg): return (cfg.root / request.args["p"]).open()  # found
    """,
    "ssrf-socket": """
        import socket
        from flask import request
        def v(): socket.create_connection((request.args["h"], 80))  # found
    """,
    "pickle-socket": """
        import pickle
        class S:
            def _loop(self): return pickle.loads(self._sock.recv(4096))  # found
    """,
    "pickle-zmq": """
        class S:
            def _loop(self): return self.socket.recv_pyobj()  # found
    """,
    "pickle-path": """
        import pickle
        def load(p):
            with open(p, "rb") as f: return pickle.load(f)  # found
    """,
    "redos-dict": r"""
        import re
        R = {"a": re.compile(r"\s+$")}  # found
        def t(s): return R["a"].sub("", s)
    """,
}


@pytest.fixture(scope="module")
def javascript(tmp_path_factory):
    return scan_cases(tmp_path_factory, JAVASCRIPT_CASES, JAVASCRIPT_LIBRARY)


@pytest.mark.parametrize("name", JAVASCRIPT_CASES)
def test_the_marked_javascript_is_found_and_no_other(javascript, name):
    javascript.check(name)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return scan_cases(tmp_path_factory, PYTHON_CASES, PYTHON_LIBRARY)


@pytest.mark.parametrize("name", PYTHON_CASES)
def test_the_marked_python_is_found_and_no_other(python, name):
    python.check(name)
