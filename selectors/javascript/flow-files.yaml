languages: [javascript]
selectors:
  - id: js.path.file
    weakness: path-traversal
    role: sink
    risk: 45
    in_tests: false
    # The server chose the folder of an upload. Its name can still be the client's, so other sinks count it.
    unless: '\A[\w.]*(?:readFile|unlink|createReadStream)(?:Sync)?\(\s*req\.file\.path\s*[,)]'
    sinks:
      - call: "fs.{readFile,writeFile,appendFile,open,unlink,rm,rmdir,mkdir,readdir,remove,outputFile,readJson}{,Sync}"
        value: 0
        library: never
      - {call: "fs.{createReadStream,createWriteStream}", value: 0, library: never}
      - {call: "fs.{rename,copyFile,copy,move,symlink}{,Sync}", value: [0, 1], library: never}
      - {call: ["remote.**.mv"], value: 0, library: never}
    examples:
      match:
        - "const fs = require('fs'), path = require('path')\napp.get('/', (req) => fs.readFileSync(path.join('/srv', req.query.name)))"
        - "const fs = require('fs')\napp.post('/', (req) => fs.renameSync(req.file.path, '/srv/' + req.body.name))"
      no_match:
        - "const fs = require('fs'), path = require('path')\napp.get('/', (req) => fs.readFileSync('/srv/' + path.basename(req.query.name)))"
        - "const fs = require('fs')\napp.post('/', (req) => fs.readFileSync(req.files.file.filepath))"
        - "const fs = require('fs')\napp.post('/', (req) => fs.unlinkSync(req.file.path))"
        - |
          const fs = require('fs'), path = require('path')
          app.get('/', (req) => {
            const file = path.resolve('/srv', req.query.name)
            if (file.startsWith('/srv/')) fs.readFileSync(file)
          })

  - id: js.path.served
    weakness: path-traversal
    role: sink
    risk: 70
    sinks:
      - {call: "outgoing.{sendFile,sendfile,download}", value: 0, library: never, unless: {1: '\broot='}}
      - {call: send, value: 1, shape: built, library: never, unless: {2: '\broot='}, trigger: '\bsend\(req\b'}
      - {call: outgoing.render, value: 0, library: never, unless: {0: '^"[^{]*"$'}}
    examples:
      match: ["app.get('/:name', (req, res) => res.sendFile('/srv/' + req.params.name))"]
      no_match: ["app.get('/:name', (req, res) => res.sendFile(req.params.name, { root: '/srv' }))"]

  - id: js.archive.entry
    weakness: archive-extraction
    role: sink
    risk: 55
    in_tests: false
    requires: '(?i)\b(?:\w*zip\w*|yauzl|tar)\b'
    sinks:
      - {call: ["fs.{createWriteStream,writeFile,writeFileSync,link,linkSync,symlink,symlinkSync}", fstream.Writer], value: 0, library: never, local: names}
    examples:
      match:
        - "const fs = require('fs'), unzip = require('unzipper')\nstream.pipe(unzip.Parse()).on('entry', (entry) => entry.pipe(fs.createWriteStream('out/' + entry.path)))"
      no_match:
        - "const fs = require('fs'), unzip = require('unzipper')\nstream.pipe(unzip.Parse()).on('entry', (entry) => entry.path.includes('..') || fs.createWriteStream('out/' + entry.path))"
