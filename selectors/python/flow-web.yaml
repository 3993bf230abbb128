languages: [python]
selectors:
  - id: py.xss.response
    weakness: xss
    role: sink
    risk: 45
    unless_in_scope: '\.(?:mimetype|content_type) = ["''](?:text/plain|application/json)'
    sinks:
      - {returned_by: ["*.route"], shape: text, library: never}
      - call: ["flask.{make_response,Response}", "django.http.HttpResponse{,BadRequest,NotFound,Forbidden,ServerError}",
               "{fastapi,starlette}.responses.HTMLResponse"]
        value: 0|content|response
        shape: text
        library: never
        unless: {content_type|mimetype: &typed '^"(?:[^t]|text/[^h])'}
      - {call: "flask.make_response", value: "0[0]", shape: text, library: never, when: {0: '^\['}}
      - {call: "aiohttp.web.Response", value: text|body, shape: text, library: never, when: {content_type: html}}
      - {call: ["*.*Handler().{write,finish}", "?.*Handler.{write,finish}"], value: 0, shape: text, library: never, trigger: '\bself\.(?:write|finish)\('}
      - {call: "*.wfile.write", value: 0, shape: built, library: never}
    examples:
      match:
        - "import flask\napp = flask.Flask('a')\n@app.route('/<name>')\ndef hello(name):\n    return f'<h1>{name}</h1>'"
        - "from django.http import HttpResponse\ndef hello(request):\n    return HttpResponse('Hi ' + request.GET['n'])"
        - "import tornado.web\nclass Hello(tornado.web.RequestHandler):\n    def get(self):\n        self.write(self.get_argument('n'))"
      no_match:
        - "import flask, html\napp = flask.Flask('a')\n@app.route('/<name>')\ndef hello(name):\n    return f'<h1>{html.escape(name)}</h1>'"
        - "import flask\napp = flask.Flask('a')\n@app.route('/<name>')\ndef hello(name):\n    return {'name': name}"
        - "from django.http import HttpResponse\ndef hello(request):\n    return HttpResponse(request.GET['n'], content_type='text/plain')"
        - "import flask\ndef echo():\n    reply = flask.make_response(flask.request.args['n'])\n    reply.mimetype = 'text/plain'"

  - id: py.xss.marked-safe
    weakness: xss
    role: sink
    risk: 66
    sinks:
      - call: ["{markupsafe,flask,jinja2}.Markup", "django.utils.{safestring,html}.{mark_safe,SafeString}", "django.utils.html.format_html"]
        value: 0
    examples:
      match: ["from django.utils.safestring import mark_safe\ndef hello(request):\n    return mark_safe('<b>%s</b>' % request.GET['n'])"]
      no_match: ["from django.utils.html import format_html\ndef hello(request):\n    return format_html('<b>{}</b>', request.GET['n'])"]

  - id: py.xss.built
    weakness: xss
    role: sink
    risk: 52
    severity: P1
    title: Markup built from untrusted text
    in_tests: false
    sinks:
      - builds: '(?is)<(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)\b.*\{\}|\{\}.*</(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)>'
        trigger: '<(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)\b[^\n]*(?:["''] ?\+|\{|%[s(])'
        library: never
    examples:
      match: ["import flask\nmail('<b>%s</b>' % flask.request.args['name'])"]
      no_match: ["import flask, html\nmail('<b>%s</b>' % html.escape(flask.request.args['name']))"]

  - id: py.redirect.target
    weakness: open-redirect
    role: sink
    risk: 55
    unless: &own-path '\A(?:(?:flask|bottle|http|shortcuts|web|responses?)\.)*\w+\(\s*(?:\w+\.)?request\.(?:path|path_info|path_qs|full_path|get_full_path\(\))\s*[,)]'
    sinks:
      - call: &redirects ["{flask,bottle,werkzeug.utils,django.shortcuts,sanic.response}.redirect", "django.http.HttpResponse{,Permanent}Redirect",
               "{fastapi,starlette}.responses.RedirectResponse", "{aiohttp.web,pyramid.httpexceptions}.HTTP{Found,SeeOther,TemporaryRedirect,MovedPermanently}",
               "cherrypy.HTTPRedirect"]
        value: 0|location|url|to
        library: never
      - {call: "*.{response,RESPONSE}.redirect", value: 0, library: never}
      - {write: "*.*[]", value: value, when: {key: '^"Location"$'}, library: never, trigger: '\[["'']Location["'']\] *=[^=]'}
      - {returned_by: "?.def.{get_success_url,get_redirect_url}", library: never}
      - {call: ["*.*Handler().redirect", "?.*Handler.redirect"], value: 0|url, library: never, trigger: '\bself\.redirect\('}
    examples:
      match: ["import flask\nflask.redirect(flask.request.args.get('next') or '/')"]
      no_match:
        - "import flask\nflask.redirect('/search?q=' + flask.request.args['q'])"
        - "from django.shortcuts import redirect\ndef save(request):\n    return redirect(request.get_full_path())"
        - "from pyramid.httpexceptions import HTTPFound\nclass Views:\n    def save(self):\n        return HTTPFound(self.request.path)"
        - "from pyramid.httpexceptions import HTTPFound\ndef save(request):\n    return HTTPFound(request.route_path('item', id=request.POST['id']))"
        - |
          from django.shortcuts import redirect
          from django.utils.http import url_has_allowed_host_and_scheme
          def done(request):
              target = request.GET['next']
              if url_has_allowed_host_and_scheme(target, {'example.com'}):
                  return redirect(target)

  - id: py.redirect.own-path
    weakness: open-redirect
    role: sink
    risk: 55
    title: Redirect to the request's own path
    why: Where any path reaches this code, `//host/` does too, and browsers read that as another site.
    fix: Collapse the slashes at the start of the path.
    # An ordinary route fixes how its path starts.
    requires: '(?i)middleware|tween|before_(?:app_)?request|errorhandler|notfound_view|exception_handler|handler404|["'']/(?:<path:|\{\w+:(?:path|\.))'
    only_if: *own-path
    sinks:
      - {call: *redirects, value: 0|location|url|to, library: never}
    examples:
      match: ["import flask\n@app.before_request\ndef drop_query():\n    return flask.redirect(flask.request.path)"]
      no_match: ["import flask\n@app.post('/items/<name>')\ndef save(name):\n    return flask.redirect(flask.request.path)"]

  - id: py.ssrf.request
    weakness: ssrf
    role: sink
    risk: 58
    sinks:
      - call: ["{requests,httpx,requests.Session(),requests.session(),httpx.Client(),httpx.AsyncClient(),aiohttp.ClientSession()}.{get,post,put,patch,delete,head,options}",
               "urllib.request.{urlopen,urlretrieve,build_opener().open}", "*.*{http_client,httpx_client,http_session}.{get,post}",
               "urllib.{urlopen,urlretrieve}", "http.client.HTTP{,S}Connection", "tornado.httpclient.{Async,}HTTPClient().fetch"]
        value: 0|url
        library: never
      - {call: [feedparser.parse, "smtplib.SMTP{,_SSL}", ftplib.FTP, "*.{driver,browser}.get", "*.page.goto"], value: 0|host|url, library: never}
      - {call: [socket.create_connection, "socket.socket().connect"], value: "0[0]", library: never}
      - call: ["{requests,httpx,aiohttp,requests.Session(),httpx.Client(),httpx.AsyncClient(),aiohttp.ClientSession(),urllib3.PoolManager()}.{request,stream,build_request}"]
        value: 1|url
        library: never
    examples:
      match: ["import flask, requests\nrequests.get(flask.request.args['url'])"]
      no_match: ["import flask, requests\nrequests.get('https://example.com/users/' + flask.request.args['id'])"]

  - id: py.header.raw
    weakness: header-injection
    role: sink
    risk: 45
    sinks:
      - {call: ["*.{send_header,putheader}"], value: [0, 1], library: never}
    examples:
      match:
        - "import http.server\nclass Files(http.server.BaseHTTPRequestHandler):\n    def do_GET(self):\n        self.send_header('Location', self.path)"
      no_match:
        - "import http.server\nclass Files(http.server.BaseHTTPRequestHandler):\n    def do_GET(self):\n        self.send_header('Location', '/')"

  - id: py.session.untrusted
    weakness: trust-boundary
    role: sink
    risk: 35
    in_tests: false
    sinks:
      - {write: ["flask.session[]", "*.session[]"], value: [key, value], library: never, trigger: '\bsession\[[^\n]*\] *=[^=]'}
    examples:
      match: ["import flask\nflask.session['user'] = flask.request.args['user']"]
      no_match: ["import flask\nflask.session['page'] = int(flask.request.args['page'])"]

  - id: py.cookie.not-secure
    weakness: insecure-cookie
    role: flaw
    risk: 40
    in_tests: false
    sinks:
      - {call: "*.{set_cookie,set_signed_cookie}", when: {secure: '^false$'}}
      - {call: "*.{set_cookie,set_signed_cookie}", when: {secure: '^absent$', 0|key: '(?i)^"[^"]*(?:sess|token|auth|jwt)'}}
    examples:
      match: ["def done(response, token):\n    response.set_cookie('session', token)"]
      no_match: ["def done(response, token):\n    response.set_cookie('session', token, secure=True)"]
