# A template cannot tell where its variables come from, so these are hints, unless it reads the request itself.
languages: [template, html, vue, svelte]
selectors:
  - id: template.unescaped
    weakness: xss
    role: hint
    risk: 56
    title: Output with escaping turned off
    fix: Let the template escape the value, or clean it with an HTML sanitizer first.
    regex:
      # Django, Jinja, Twig, Nunjucks, Hugo and Smarty.
      - '\{\{[^{}]*\|\s*(?:safe|safeseq|raw|noescape|safeHTML|safeJS|Str2html|Safe)\b[^{}]*\}\}|\{%-?\s*autoescape\s+(?:off|false)|\{\$[^{}\n]*\bnofilter\}'
      # Handlebars, Mustache, Blade and Leaf.
      - '\{\{\{\s*[\w@.][^{}]*\}\}\}|\{\{&[^{}]*\}\}|\{!!.*?!!\}|#(?:unsafeHTML|raw)\('
      # ERB and EEx.
      - '<%==.*?%>|(?:<%=|\{|^\s*=)\s*raw[( ]|\.html_safe\b'
      # Razor, Thymeleaf, JSP, FreeMarker, Jelly and Twirl.
      - '\bHtml\.Raw\(|\(MarkupString\)|\bth:utext=|\[\(\$\{|\bescape(?:Xml)?="false"|\?no_esc\b|<#noescape>|<j:out |escape-by-default=.false|@Html\('
      # Vue, Svelte, Angular, Alpine, Knockout and Astro.
      - '\b(?:v-html|x-html|ng-bind-html|set:html)=|\{@html\s|\[innerHTML\]=|data-bind="[^"]*\bhtml:'
    unless: '(?i)\|\s*(?:to_?json|json_encode|json_script|escape|e|sanitize\w*|bleach)\b|\{\{\{\s*(?:body|yield)\s*\}\}\}|csrf_field|method_field'
    examples:
      file: page.jinja
      match:
        - '<p>{{ comment.body|safe }}</p>'
        - '<p>{{{ bio }}}</p>'
        - '<p>{!! $bio !!}</p>'
        - '<p><%= raw @bio %></p>'
        - '<p>@Html.Raw(Model.Bio)</p>'
        - '<p v-html="bio"></p>'
        - '<p>{@html bio}</p>'
      no_match: ['<p>{{ comment.body }}</p>', '<p>{{ data|tojson|safe }}</p>']

  - id: template.unescaped-ejs
    weakness: xss
    role: hint
    risk: 56
    title: Output with escaping turned off
    fix: Use `<%=`, which escapes.
    paths: '\.(?:ejs|html?)$'
    regex: '<%-.*?%>'
    unless: '\A<%-\s*(?:include|partial|body)\b'
    examples:
      file: page.ejs
      match: ['<p><%- user.bio %></p>']
      no_match: ['<p><%= user.bio %></p>', '<%- include("header") %>']

  - id: template.unescaped-indented
    weakness: xss
    role: hint
    risk: 56
    title: Output with escaping turned off
    paths: '\.(?:pug|jade|haml|slim)$'
    regex: '^[ \t]*[\w.#%-]*(?:\([^()\n]*\))?(?:!=|==) ?\S.*|!\{[^{}\n]+\}'
    unless: '= ?(?:yield|render)\b'
    examples:
      file: page.pug
      match: ['p!= user.bio', 'p Hello !{name}']
      no_match: ['p= user.bio', 'if count != 0']

  - id: template.never-escaped
    weakness: xss
    role: hint
    risk: 36
    title: Output in a template language that does not escape by default
    paths: '\.(?:jspf?|jspx|tag|aspx|ascx|vm|ftl|gsp|tpl|mako)$'
    regex: '<%=\s*[a-zA-Z].*?%>|(?:>[^<>\n$]*|(?:value|href|src|title|alt)=")\$!?\{[a-zA-Z][^{}\n]*\}|\{\$[a-z][\w.>\[\]-]*\}'
    unless: '(?i)escape|encode|\?html|\| ?h\b|contextPath'
    examples:
      file: page.jsp
      match: ['<td>${user.name}</td>', '<td><%= name %></td>']
      no_match: ['<td><c:out value=''${user.name}''/></td>', '<td>${fn:escapeXml(user.name)}</td>']

  - id: template.wrong-context
    weakness: xss
    role: hint
    risk: 38
    title: Output where HTML escaping is not enough
    why: In an event handler, a link or an attribute without quotes, escaped text can still run as script.
    fix: Quote the attribute, check a link's scheme, and pass data to scripts as JSON.
    regex: '\son[a-z]+="[^"\n]*(?:\{\{|<%=|\$\{)|\s(?:href|src|action)="(?:\{\{|<%=) ?[\w.@$]+ ?(?:\}\}|%>)"|\s[\w-]+=(?:\{\{|<%=)|^\s*(?:var|let|const) \w+ = ["\x27]?(?:\{\{|<%=)'
    unless_paths: '\.(?:vue|svelte|astro)$'
    examples:
      file: page.html
      match: ['<a onclick="show({{ name }})">x</a>', '<a href="{{ user.website }}">x</a>']
      no_match: ['<a href="/users/{{ user.id }}">x</a>']

  - id: template.request-unescaped
    weakness: xss
    role: flaw
    risk: 85
    title: Request data written into a page without escaping
    regex:
      - '\{\{-?\s*(?:app\.)?request\.(?:args|GET|POST|form|values|query|get)\b[^{}|]*\|\s*(?:safe|raw)\s*-?\}\}'
      - '\{!!\s*(?:request\(|\$request->|\$_(?:GET|POST|REQUEST))[^!]*!!\}'
      - '<%(?:==|=\s*raw)[ (]*params\[[^\]]+\]\)?\s*-?%>|<%=\s*params\[[^\]]+\]\.html_safe|<%-\s*req\.(?:query|body|params)\.\w+\s*%>'
      - '<%=\s*(?:request\.get(?:Parameter|Header|QueryString)\([^()]*\)|Request(?:\.QueryString|\.Form)?\[[^\]]*\])\s*%>|\bHtml\.Raw\((?:Context\.)?Request[.\[]'
    examples:
      file: page.jinja
      match: ['<p>{{ request.args.q|safe }}</p>', '<p><%= request.getParameter("q") %></p>', '<p><%= raw params[:q] %></p>']
      no_match: ['<p>{{ request.args.q }}</p>', '<p><%= params[:q] %></p>']
