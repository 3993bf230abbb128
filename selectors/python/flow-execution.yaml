languages: [python]
selectors:
  - id: py.command.shell
    weakness: command-injection
    role: sink
    risk: 85
    sinks:
      - call: ["os.{system,popen,popen2,popen3,popen4}", "{subprocess,commands}.{getoutput,getstatusoutput}",
               asyncio.create_subprocess_shell, "pexpect.{run,spawn}", "*.exec_command"]
        value: 0|cmd|command
        local: [names, download]
      - call: &subprocess "subprocess.{run,call,check_call,check_output,Popen}"
        value: 0|args
        when: {shell: '.'}
        unless: {shell: '^(?:false|absent|0|null)$'}
      - call: *subprocess
        value: 0|args
        when: {0|args: '^\[.*"(?:-c|/[cC])"'}
      - call: *subprocess
        value: 0|args
        when: {0|args: '\.append\("(?:-c|/[cC])"\)'}
      - {call: [*subprocess, asyncio.create_subprocess_exec, "os.exec{l,lp,v,vp,ve}"], value: 0|args, shape: text, library: never,
         unless: {0|args: '^\[|\.(?:append|extend)\('}}
      - {call: *subprocess, value: "0|args[0]", library: never, when: {0|args: '^\['}}
    examples:
      match:
        - "from os import system as run\nfrom flask import request\nrun('ping ' + request.args['host'])"
        - "import subprocess, flask\nsubprocess.run(f'ls {flask.request.form[\"d\"]}', shell=True)"
        - "import subprocess, flask\nsubprocess.run(['sh', '-c', flask.request.form['d']])"
      no_match:
        - "import os\nos.system('ls')"
        - "import os, shlex, flask\nos.system('ls ' + shlex.quote(flask.request.args['d']))"
        - "import subprocess, flask\nsubprocess.run(['ls', '--', flask.request.form['d']])"

  - id: py.command.argument
    weakness: argument-injection
    role: sink
    risk: 60
    sinks:
      - call: *subprocess
        value: 0|args
        library: always
        when:
          0|args:
            - '^\["(?:[\w/]*/)?(?:git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|ffmpeg|pip|openssl)"'
            - '^\[[^,]*, "(?:clone|checkout|fetch|pull|push|ls-remote|archive|diff|log)"'
        unless: {0|args: '"--"|"--end-of-options"'}
      - {call: shlex.split, value: 0, shape: built, when: {0: '^"(?:git|hg|svn|ssh|scp|rsync|curl|wget|tar) '}}
      - {call: "git.Repo.clone_from", value: 0|url, library: never}
    examples:
      match: ["import subprocess, flask\nsubprocess.run(['git', 'clone', flask.request.args['url']])"]
      no_match: ["import subprocess, flask\nsubprocess.run(['git', 'clone', '--', flask.request.args['url']])"]

  - id: py.code.eval
    weakness: code-injection
    role: sink
    risk: 88
    sinks:
      - {call: [eval, builtins.eval, "{pandas,numexpr}.{eval,evaluate}", "sympy.{sympify,parse_expr}"], value: 0, library: always,
         local: [environment, download, file, store, model]}
      # To run a file is what these are for.
      - {call: [exec, execfile, builtins.exec], value: 0, library: always, local: [environment, download, store, model]}
      - {call: "*.{df,*_df,dataframe}.{query,eval}", value: 0|expr, library: never, local: model}
      - {call: "runpy.{run_path,run_module}", value: 0, library: never}
    examples:
      match: ["from flask import request\neval(request.args['sum'])"]
      no_match:
        - "from flask import request\n# eval(request.args['sum'])"
        - "from flask import request\ndef eval(text): pass\neval(request.args['sum'])"
        - "from flask import request\neval(str(int(request.args['n'])))"

  - id: py.code.import
    weakness: unsafe-reflection
    role: sink
    risk: 55
    sinks:
      - {call: [__import__, importlib.import_module, pydoc.locate, "django.utils.module_loading.import_string"], value: 0, library: never}
      - {call: getattr, value: 1, shape: text, library: never, unless: {1: '^"[^{]'}, trigger: '\bgetattr\([\w.]+, *[^"''\s][^\n]*\)\('}
    examples:
      match: ["import importlib, flask\nimportlib.import_module(flask.request.args['plugin'])"]
      no_match: ["import importlib\nimportlib.import_module('json')"]

  - id: py.object.any-attribute
    weakness: mass-assignment
    severity: P2
    role: sink
    risk: 45
    in_tests: false
    # A form or serializer passes on only the fields that it declares.
    unless_in_scope: 'cleaned_|validated_|model_dump\(|\.dict\('
    sinks:
      - {call: setattr, value: 1, shape: text, library: never}
    examples:
      match: ["import flask\nfor key, value in flask.request.json.items():\n    setattr(user, key, value)"]
      no_match: ["import flask\nfor key in ('name', 'city'):\n    setattr(user, key, flask.request.json[key])"]

  - id: py.template.source
    weakness: template-injection
    role: sink
    risk: 78
    sinks:
      - call: ["flask.render_template_string", "{jinja2,mako.template,django.template,tornado.template}.Template",
               "jinja2.Environment().from_string", "*.*env*.from_string", "bottle.SimpleTemplate"]
        value: 0|source|text
        library: always
    examples:
      match: ["import flask\nflask.render_template_string('Hi ' + flask.request.args['name'])"]
      no_match: ["import flask\nflask.render_template_string('Hi {{ name }}', name=flask.request.args['name'])"]

  - id: py.deserialize.objects
    weakness: deserialization
    role: sink
    risk: 82
    sinks:
      - call: ["{pickle,dill,cloudpickle,marshal}.{loads,load,Unpickler}", "jsonpickle.{decode,loads}", "yaml.{unsafe_load,full_load}{,_all}"]
        value: 0
        local: [download, file, store]
        library: always
      - {call: "*.recv_pyobj"}
      - {call: "yaml.{load,load_all}", value: 0|stream, library: always, local: [download, file, store], unless: {1|Loader: 'Safe|BaseLoader'}}
    examples:
      match:
        - "import pickle, base64, flask\npickle.loads(base64.b64decode(flask.request.cookies['cart']))"
        - "import yaml, flask\nyaml.load(flask.request.data, Loader=yaml.Loader)"
      no_match: ["import yaml, flask\nyaml.load(flask.request.data, Loader=yaml.SafeLoader)"]

  - id: py.deserialize.model
    weakness: deserialization
    role: sink
    risk: 65
    sinks:
      - {call: [joblib.load, pandas.read_pickle, shelve.open], value: 0, library: always}
      - {call: torch.load, value: 0|f, library: always, unless: {weights_only: '^true$'}}
      - {call: numpy.load, value: 0|file, library: always, when: {allow_pickle: '^true$'}}
    examples:
      match: ["import torch, flask\ntorch.load(flask.request.files['model'])"]
      no_match: ["import torch, flask\ntorch.load(flask.request.files['model'], weights_only=True)"]

  - id: py.xml.entities
    weakness: xxe
    role: sink
    risk: 65
    sinks:
      - call: "lxml.etree.{parse,fromstring,XML}"
        value: 0
        library: always
        when: {1|parser: 'XMLParser\('}
        unless: {1|parser: 'resolve_entities=(?:false|"internal")'}
      - call: "xml.dom.{minidom,pulldom}.{parse,parseString}"
        value: 0
        library: always
        when: {1|parser: &external 'setFeature\([^,]*(?:external_[gp]es|external-\w+-entities"), (?:true|1)\)'}
      - {call: "xml.sax.make_parser().{parse,feed}", value: 0, library: always, when: {self: *external}}
    examples:
      match:
        - "from lxml import etree\nimport flask\netree.fromstring(flask.request.data, etree.XMLParser(resolve_entities=True))"
        - |
          import flask, xml.sax
          parser = xml.sax.make_parser()
          parser.setFeature(xml.sax.handler.feature_external_ges, True)
          parser.parse(flask.request.stream)
      no_match:
        - "from lxml import etree\nimport flask\netree.fromstring(flask.request.data, etree.XMLParser(resolve_entities=False))"
        - "import flask, xml.sax\nxml.sax.make_parser().parse(flask.request.stream)"

  - id: py.xml.default-parser
    weakness: xxe
    role: sink
    risk: 60
    severity: P2
    why: Before version 5, lxml's default parser reads the files that a document's external entities name.
    in_tests: false
    sinks:
      - {call: "lxml.etree.{parse,fromstring,XML,iterparse}", value: 0, library: always, local: download, when: {1|parser: '^absent$'}}
    examples:
      match: ["from lxml import etree\nimport requests\netree.fromstring(requests.get('https://example.com').content)"]
      no_match: ["from lxml import etree\netree.fromstring('<a/>')"]

  - id: py.format.template
    weakness: format-string
    role: sink
    risk: 40
    in_tests: false
    sinks:
      - call: "*.{format,format_map}"
        value: self
        shape: text
        library: never
        unless: {self: '^"[^{]*(?:\{[^}][^{]*)*"$|gettext|^_\(|\._\('}
        trigger: '(?:[a-z_]|\w\)|\])\.format(?:_map)?\('
    examples:
      match: ["import flask\ndef greet(user):\n    return flask.request.args['text'].format(user=user)"]
      no_match: ["import flask\ndef greet(text='Hi {}'):\n    return text.format(flask.request.args['name'])"]

  - id: py.regex.pattern
    weakness: regex-injection
    role: sink
    risk: 25
    in_tests: false
    sinks:
      - {call: "re.{compile,match,search,fullmatch,sub,findall,finditer,split}", value: 0|pattern, library: never, unless: {0|pattern: '^"[^{]*"$'}}
    examples:
      match: ["import re, flask\nre.compile(flask.request.args['q'])"]
      no_match: ["import re, flask\nre.compile(re.escape(flask.request.args['q']))"]
