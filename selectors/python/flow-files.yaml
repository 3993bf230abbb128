languages: [python]
selectors:
  - id: py.path.file
    weakness: path-traversal
    role: sink
    risk: 42
    in_tests: false
    sinks:
      - call: [open, "{io,os,codecs,gzip,aiofiles,tarfile}.open", "os.{remove,unlink,rmdir,mkdir,makedirs,listdir,scandir,chmod,walk}",
               "shutil.rmtree", "zipfile.ZipFile"]
        value: 0|file|path
        shape: text
        local: [names, download]
        library: never
      - {call: ["os.{rename,replace,symlink}", "shutil.{copy,copy2,copyfile,copytree,move}"], value: [0|src, 1|dst], local: [names, download], library: never}
      - {call: ["*.{read_text,read_bytes,write_text,write_bytes}", "pathlib.Path().{open,unlink,mkdir,rmdir,iterdir,touch}"], value: self, local: [names, download], library: never}
      - {call: "*.{open,unlink,mkdir}", value: self, shape: built, library: never, trigger: '\)\.(?:open|unlink|mkdir)\('}
      - {call: ["*.*storage.{open,delete}", glob.glob], value: 0, shape: text, library: never}
      # These take an upload's stream too, so only a built path counts.
      - {call: ["pandas.read_{csv,json,excel,parquet}", PIL.Image.open], value: 0, shape: built, library: never, when: {0: '^"|^[\w.]*join\('}}
      - {call: "*.{save,savefig,to_csv}", value: 0, shape: built, library: never, when: {1: '^(?:absent|")'},
         trigger: '\.(?:save|savefig|to_csv)\((?:os\.path\.join|f")'}
      - {call: ["remote.save", "remote.**.save", "remote[].save"], value: 0|dst, library: never,
         trigger: '\.save\(\s*(?:dst\s*=|\w+[^\w=]|[^\w\s)])'}
    examples:
      match:
        - "import os, flask\nopen(os.path.join('/srv', flask.request.args['name']))"
        - "import pathlib, flask\n(pathlib.Path('/srv') / flask.request.args['name']).read_text()"
        - "import flask\nupload = flask.request.files['f']\nupload.save('/srv/' + upload.filename)"
      no_match:
        - "import os, flask\nopen(os.path.join('/srv', os.path.basename(flask.request.args['name'])))"
        - |
          import os, flask
          def show():
              path = os.path.realpath(os.path.join('/srv/', flask.request.args['name']))
              if not path.startswith('/srv/'):
                  raise ValueError
              return open(path)

  - id: py.path.probe
    weakness: path-traversal
    role: sink
    risk: 15
    severity: P2
    title: Untrusted path is tested for existence
    in_tests: false
    sinks:
      - {call: "os.path.{exists,isfile}", value: 0, shape: built, library: never}
      - {call: "pathlib.Path().{exists,is_file}", value: self, shape: built, library: never}
    examples:
      match: ["import os, flask\nos.path.exists('/srv/' + flask.request.args['name'])"]
      no_match: ["import os, flask\nos.path.exists('/srv/' + str(int(flask.request.args['id'])))"]

  - id: py.path.served
    weakness: path-traversal
    role: sink
    risk: 72
    sinks:
      - call: ["flask.{send_file,send_from_directory}", "{fastapi,starlette}.responses.FileResponse", "aiohttp.web.FileResponse", "cherrypy.lib.static.serve_file"]
        value: 0|path|path_or_file|directory
        shape: text
    examples:
      match: ["import flask\nflask.send_file('/srv/' + flask.request.args['name'])"]
      no_match: ["import flask\nflask.send_from_directory('/srv', flask.request.args['name'])"]

  - id: py.archive.extract-all
    weakness: archive-extraction
    role: flaw
    risk: 70
    severity: P2
    in_tests: false
    sinks:
      - {call: ["tarfile.open().{extractall,extract}", "?.*tar*.extractall"], unless: {filter: '^[^af]|^f[^u]', members: '^[^a]'}}
      - {call: shutil.unpack_archive, unless: {filter: '^[^af]', 2|format: zip}}
    examples:
      match: ["import tarfile\nwith tarfile.open('a.tar') as archive:\n    archive.extractall('/srv')"]
      no_match: ["import tarfile\nwith tarfile.open('a.tar') as archive:\n    archive.extractall('/srv', filter='data')"]
