languages: [javascript]
selectors:
  - id: js.command.shell
    weakness: command-injection
    role: sink
    risk: 85
    sinks:
      - call: ["child_process.{exec,execSync,execAsync}", "shelljs.exec", "execa.{shell,shellSync,command,commandSync,execaCommand}", "sudo-prompt.exec"]
        value: 0
      - call: &spawn ["child_process.{spawn,spawnSync,execFile,execFileSync}", cross-spawn, cross-spawn.sync, execa, execa.execa]
        value: [0, 1]
        when: {-1.shell: '^(?:true|")'}
      - {call: *spawn, value: 1, when: {1: '^\[.*"(?:-c|/[cC])"'}}
      - {call: *spawn, value: 0, library: never}
      - {call: "*.{*ssh,*sshClient,conn,shell}.{exec,execCommand}", value: 0, shape: built, unless: {0: '(?i)^"\s*(?:select|insert|update|delete|create|drop|alter|pragma)\b'}}
    examples:
      match:
        - "const { exec: run } = require('child_process')\napp.get('/', (req, res) => run(`ping ${req.query.host}`))"
        - "import { spawn } from 'node:child_process'\napp.get('/', (req) => spawn('ls', [req.query.d], { shell: true }))"
        - "const run = require('util').promisify(require('child_process').exec)\napp.get('/', (req) => run('ls ' + req.query.d))"
      no_match:
        - "const cp = require('child_process')\napp.get('/', (req) => cp.execFile('ping', [req.query.host]))"
        - "app.get('/', (req) => /a/.exec(req.query.host))"

  - id: js.command.argument
    weakness: argument-injection
    role: sink
    risk: 60
    sinks:
      - call: *spawn
        value: 1
        library: always
        when: {0: '^"(?:[\w/]*/)?(?:git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|ffmpeg|npm|openssl)"'}
        unless: {1: '"--"|"--end-of-options"'}
    examples:
      match: ["const cp = require('child_process')\napp.get('/', (req) => cp.spawn('git', ['clone', req.query.url]))"]
      no_match: ["const cp = require('child_process')\napp.get('/', (req) => cp.spawn('git', ['clone', '--', req.query.url]))"]

  - id: js.code.eval
    weakness: code-injection
    role: sink
    risk: 88
    sinks:
      - call: [eval, "{window,global,globalThis}.eval", "vm.{runInContext,runInNewContext,runInThisContext,Script,createScript,compileFunction}", safe-eval, "mathjs.eval"]
        value: 0
        library: always
      - {call: Function, value: all, library: always, trigger: '\bFunction(?:\.apply)?\('}
      - {call: [setTimeout, setInterval], value: 0, shape: built, library: never, trigger: '\bset(?:Timeout|Interval)\(\s*["''`]'}
    examples:
      match: ["app.post('/', (req) => eval(req.body.sum))", "new Function('return ' + location.hash.slice(1))"]
      no_match: ["app.post('/', (req) => { /* eval(req.body.sum) */ })", "app.post('/', (req) => eval(Number(req.body.n) + '+1'))"]

  - id: js.code.require
    weakness: unsafe-reflection
    role: sink
    risk: 35
    in_tests: false
    sinks:
      - {call: [require, import], value: 0, library: never, trigger: '\b(?:require|import)\(\s*(?:[\w`]|["''][^"''\n]*["'']\s*\+)'}
    examples:
      match: ["app.get('/', (req) => require('./plugins/' + req.query.name))"]
      no_match: ["const name = 'fs'\nrequire(name)"]

  - id: js.template.source
    weakness: template-injection
    role: sink
    risk: 72
    sinks:
      - call: ["{pug,jade,ejs,handlebars,Handlebars,hogan.js}.{compile,render}", "nunjucks.{renderString,compile}", "{_,dot}.template"]
        value: 0
        library: never
    examples:
      match: ["const pug = require('pug')\napp.get('/', (req) => pug.render('p ' + req.query.name))"]
      no_match: ["const pug = require('pug')\napp.get('/', (req) => pug.render('p= name', { name: req.query.name }))"]

  - id: js.deserialize.objects
    weakness: deserialization
    role: sink
    risk: 80
    sinks:
      - {call: ["{node-serialize,serialize-to-js,funcster,cryo}.{unserialize,deserialize,deepDeserialize,parse}"], value: 0, library: always}
    examples:
      match: ["const s = require('node-serialize')\napp.get('/', (req) => s.unserialize(req.cookies.cart))"]
      no_match: ["app.get('/', (req) => JSON.parse(req.cookies.cart))"]

  - id: js.xml.entities
    weakness: xxe
    role: sink
    risk: 75
    sinks:
      - {call: "{libxmljs,libxmljs2}.{parseXml,parseXmlString}", value: 0, library: always, when: {1.noent: '^true$'}}
    examples:
      match: ["const xml = require('libxmljs')\napp.post('/', (req) => xml.parseXml(req.body, { noent: true }))"]
      no_match: ["const xml = require('libxmljs')\napp.post('/', (req) => xml.parseXml(req.body))"]

  - id: js.object.pollution
    weakness: prototype-pollution
    role: sink
    risk: 55
    in_tests: false
    # A named constant is a fixed key.
    unless: '\A[^=]*\[(?:\w+\.)?[A-Z][A-Z_\d]+\]\s*=[^=]'
    sinks:
      - {write: "*.*[]", shape: nested-key, library: always, trigger: '[\w$)\]!]\[\s*[A-Za-z_$][^\n=]*\]\s*=[^=>]'}
      - {call: ["_.{set,setWith}", "lodash/set", "lodash.set"], value: 1, library: never}
    examples:
      match:
        - "app.post('/', (req) => { store[req.body.group][req.body.key] = req.body.value })"
        - |
          function merge(target, source) {
            for (const key in source) {
              if (typeof source[key] === 'object') merge(target[key], source[key])
              else target[key] = source[key]
            }
          }
          app.post('/', (req) => merge({}, req.body))
      no_match:
        - "app.post('/', (req) => { store[req.body.key] = req.body.value })"
        - "app.post('/', (req) => { parts[req.body.index][Kinds.TEXT] = req.body.value })"
        - |
          function copy(source) {
            const made = Array.isArray(source) ? [] : {}
            for (const key in source) made[key] = copy(source[key])
            return made
          }
          app.post('/', (req) => copy(req.body))
        - |
          function merge(target, source) {
            for (const key in source) {
              if (key === '__proto__' || key === 'constructor') continue
              if (typeof source[key] === 'object') merge(target[key], source[key])
              else target[key] = source[key]
            }
          }
          app.post('/', (req) => merge({}, req.body))

  - id: js.regex.pattern
    weakness: regex-injection
    role: sink
    risk: 25
    in_tests: false
    sinks:
      - {call: RegExp, value: 0}
    examples:
      match: ["app.get('/', (req) => new RegExp(req.query.q))"]
      no_match: ["const _ = require('lodash')\napp.get('/', (req) => new RegExp(_.escapeRegExp(req.query.q)))"]
