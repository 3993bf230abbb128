languages: [javascript]
selectors:
  - id: js.xss.response
    weakness: xss
    role: sink
    risk: 45
    # A test's own server echoes what it is sent. Examples get copied, so they still count.
    unless_paths: '(?:^|/)(?:tests?|__tests__)/|\.(?:test|spec)\.\w+$'
    unless_in_scope: '(?i)content-type.{1,6}(?:text/plain|application/json|text/event-stream)'
    sinks:
      - {call: "outgoing.{send,end,write}", value: 0, shape: text, library: never, local: names, unless: {0: '^\{|^"(?:data|event): [^|]*\n"$'}}
      - {write: context.body, value: value, shape: built, library: never, unless: {value: '^[{\[]'}, trigger: '\bctx\.body\s*=\s*[^{\s]'}
    examples:
      match: ["app.get('/', (req, res) => res.status(200).send(`<h1>${req.query.name}</h1>`))"]
      no_match:
        - "app.get('/', (req, res) => res.send({ name: req.query.name }))"
        - "app.get('/', (req, res) => res.write(`data: ${req.query.name}\\n\\n`))"
        - "const clean = require('escape-html')\napp.get('/', (req, res) => res.send(`<h1>${clean(req.query.name)}</h1>`))"

  - id: js.xss.dom
    weakness: xss
    role: sink
    risk: 66
    sinks:
      - {write: "*.{innerHTML,outerHTML,srcdoc}", value: value, local: page, library: always}
      - {write: "jsx.*.dangerouslySetInnerHTML", value: value.__html, local: page, library: always}
      - {call: ["document.{write,writeln}", "*.{createContextualFragment,bypassSecurityTrustHtml,trustAsHtml}"], value: 0, local: page}
      - {call: "*.createElement", value: 1.dangerouslySetInnerHTML.__html, local: page, library: always, trigger: 'dangerouslySetInnerHTML:',
         when: {1: 'dangerouslySetInnerHTML='}}
      - {call: "*.insertAdjacentHTML", value: 1, local: page, library: always}
    examples:
      match:
        - "document.body.innerHTML = decodeURIComponent(location.hash)"
        - "const Note = () => <p dangerouslySetInnerHTML={{ __html: location.search }} />"
      no_match:
        - "document.body.textContent = location.hash"
        - "import DOMPurify from 'dompurify'\ndocument.body.innerHTML = DOMPurify.sanitize(location.hash)"

  - id: js.xss.jquery
    weakness: xss
    role: sink
    risk: 50
    sinks:
      - {call: "*.html", value: 0, local: page, library: always}
      - {call: ["$().{append,prepend,after,before,replaceWith,wrap}", "?.$*.{append,prepend,after,before}"], value: 0, shape: text, local: page}
      - {call: [$, $.parseHTML], value: 0, shape: selector, local: page, unless: {0: '^"(?:[^<{]|[^{]*"$)|^function$|^\?\.this$'}}
    examples:
      match: ["$('#out').html(location.hash)", "$(decodeURIComponent(location.hash.slice(1)))"]
      no_match: ["$('#out').text(location.hash)", "$('#tab-' + location.hash.slice(1))"]

  - id: js.xss.built
    weakness: xss
    role: sink
    risk: 52
    severity: P1
    title: Markup built from untrusted text
    in_tests: false
    sinks:
      - builds: '(?is)<(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)\b.*\{\}|\{\}.*</(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)>'
        trigger: '(?:["''`]\s*</?(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)\b[^\n]*(?:["''] ?\+|\$\{)|\}</(?:a|b|i|p|div|span|img|li|td|th|tr|h[1-6]|script|title|body|html|input|option|label|pre|code|strong|iframe|form|button|meta|link)>)'
        local: names
    examples:
      match: ["app.get('/', (req) => mail(`<b>${req.query.name}</b>`))"]
      no_match: ["app.get('/', (req) => mail(`<b>${req.query.name.replace(/</g, '&lt;')}</b>`))"]

  - id: js.redirect.target
    weakness: open-redirect
    role: sink
    risk: 55
    sinks:
      - {call: ["*.redirect", outgoing.location], value: -1, library: never}
      - {call: ["next/navigation.redirect", "next/server.NextResponse.redirect", "location.{assign,replace}"], value: 0, library: never}
      - {call: "outgoing.{setHeader,set,header}", value: 1, library: never, when: {0: '(?i)^"location"$'}}
      - {call: outgoing.writeHead, value: [1.Location, 1.location], library: never, when: {0: '^30'}}
      - {write: [location.href, window.location, document.location], value: value, library: never}
    examples:
      match: ["app.get('/', (req, res) => res.redirect(req.query.next))", "location.href = new URLSearchParams(location.search).get('to')"]
      no_match: ["app.get('/', (req, res) => res.redirect('/search?q=' + req.query.q))"]

  - id: js.ssrf.request
    weakness: ssrf
    role: sink
    risk: 52
    unless_file: '^\s*(?:const \w+ = )?(?:document|window)\.|location\.(?:search|hash)|from .(?:react|vue|@angular/core).'
    sinks:
      - call: ["{fetch,node-fetch,cross-fetch,undici.fetch,undici.request}", "{axios,got,request,request-promise,needle,superagent,ky}{,.get,.post,.put,.patch,.delete,.head}",
               "{http,https}.{get,request}", "*.page.goto"]
        value: 0
        shape: text
        library: never
      - {call: ["{axios,axios.request,got,request,request.get,request.post,request-promise}", "*.Page.navigate"], value: [0.url, 0.uri], library: never, when: {0: '^\{'}}
      - {call: ["{http,https}.{get,request}", "{net,tls}.{connect,createConnection}", "net.Socket().connect"], value: [0.host, 0.hostname], library: never, when: {0: '^\{'}}
    examples:
      match: ["app.get('/', (req) => fetch(req.query.url))", "const axios = require('axios')\napp.get('/', (req) => axios({ url: req.body.hook }))"]
      no_match: ["app.get('/', (req) => fetch(`https://example.com/users/${req.query.id}`))"]

  - id: js.header.name
    weakness: header-injection
    role: sink
    risk: 30
    sinks:
      - {call: outgoing.setHeader, value: 0, library: never, unless: {0: '^"[^{]*"$'}}
    examples:
      match: ["app.get('/', (req, res) => res.setHeader(req.query.name, req.query.value))"]
      no_match: ["app.get('/', (req, res) => res.setHeader('X-Echo', req.query.value))"]

  - id: js.session.untrusted
    weakness: trust-boundary
    role: sink
    risk: 35
    in_tests: false
    sinks:
      - {write: "incoming.session.{user,userId,username,role,roles,isAdmin,admin}", value: value, library: never, trigger: '\.session\.\w+\s*=[^=]'}
    examples:
      match: ["app.post('/', (req) => { req.session.role = req.body.role })"]
      no_match: ["app.post('/', (req) => { req.session.role = 'guest' })"]

  - id: js.cookie.not-secure
    weakness: insecure-cookie
    role: flaw
    risk: 40
    in_tests: false
    sinks:
      - {call: "outgoing.{cookie,setCookie}", when: {0: '(?i)^"[^"]*(?:sess|token|auth|jwt)', 2.secure: '^(?:false|absent)$'}}
      - {call: [express-session, cookie-session], when: {0.cookie.secure: '^false$'}}
    examples:
      match: ["app.post('/', (req, res) => res.cookie('session', id, { httpOnly: true }))"]
      no_match: ["app.post('/', (req, res) => res.cookie('session', id, { httpOnly: true, secure: true }))"]
