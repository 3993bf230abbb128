# What the engine knows of each language. docs/selectors.md explains the keys.
text:
  programming: false

python:
  suffixes: [py, pyw, wsgi]
  shebangs: [python, pypy]
  packs: [python]
  grammar: tree_sitter_python:language
  flow: python
  functions: [function_definition]
  function_start: '^[ \t]*(?:async )?def (\w+)'
  literals: [string, string_start, string_content, string_end, escape_sequence, concatenated_string,
             integer, float, "true", "false", none, list, tuple, binary_operator, parenthesized_expression]
  arguments: [argument_list]
  repairs:
    - {pattern: '^[ \t]*(lazy import) ', replacement: import}
    - {pattern: '^[ \t]*(lazy from) ', replacement: from}
    # Type parameters with defaults.
    - {pattern: '^[ \t]*(?:(?:async )?def|class|type) \w+(\[(?:[^\[\]=]|\[[^\[\]]*\])*=(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\]) *[(:=]'}
    - {pattern: '(?:= |, |\breturn |\byield |\bin )(\*)[\[("'']'}
    - {pattern: '\{(\*\*)[\w.]+(?:\([^()]*\))? for '}
    - {pattern: '\{[\w.]+:(=)[<>^]'}
    # A line that goes on inside brackets, with less indentation than its block.
    - pattern: '#.*|(?s:""".*?"""|\x27{3}.*?\x27{3})|"(?:[^"\\\n]|\\.)*"|\x27(?:[^\x27\\\n]|\\.)*\x27|(?:[\w)\]]\.|[ )][-+%|]| and| or)(\n[ \t])'
      replacement: "\\\n"

javascript: &javascript
  suffixes: [js, jsx, mjs, cjs, es6]
  shebangs: [node, nodejs, bun, zx]
  packs: [javascript]
  grammar: tree_sitter_javascript:language
  flow: javascript
  functions: [function_declaration, function_expression, arrow_function, method_definition,
              generator_function, generator_function_declaration]
  function_start:
    - '\bfunction\*? (\w+)'
    - '\b(\w+) ?[=:] ?(?:async )?(?:function ?\(|\([^()]*\)(?:: [^=;\n]+)? => \{|\w+ => \{)'
    - '^[ \t]+(?:(?:public|private|protected|static|async) )*(\w\w\w\w+)\((?:[^()"''`]*\))(?:: [^=;\n]+)? ?\{$'
  literals: [string, string_fragment, escape_sequence, template_string, number, "true", "false", "null",
             undefined, array, binary_expression, parenthesized_expression]
  arguments: [arguments]
  plain_text: [jsx_text, jsx_element, jsx_attribute, string]
  repairs:
    - &phase {pattern: '\bimport\s+(defer|source)\s+(?:\*|\w+\s+from\b)'}
    - &phase-call {pattern: '\bimport(\.defer|\.source)\('}
    - &attributes {pattern: '\bfrom\s*["''][^"''\n]*["''] *((?:with|assert)\s*\{[^{}]*\})'}
    - &accessor {pattern: '\b(accessor) +[#\w]'}
    - &keyword-names
      pattern: '(?:^|[\s{;,(])(using|abstract|accessor|in|instanceof)(?:[?!]?:| ?= ?[^=>]|\.\w)'
      fill: _
    - &markup-text {pattern: '[>}]([^<>{}+`$]*&[^<>{}+`$]*)</\w'}
    - &bare-in {pattern: '<[A-Z][^<>]*\s(in)\s*(?:/?>|\s\w+=)', fill: _}
    - &raw-escape {pattern: '\bString\.raw`[^`]*?(\\)[ux]', fill: _}
    - {pattern: '^(export \w+ from) ["'']'}
    - {pattern: '[\s{(](::)this\.'}

typescript: &typescript
  <<: *javascript
  suffixes: [ts, mts, cts]
  shebangs: [ts-node, tsx, deno]
  like: javascript
  grammar: tree_sitter_typescript:language_typescript
  repairs:
    - {pattern: '\bexport\s+(type)\s+\*'}
    - *phase
    - *phase-call
    - *attributes
    - *accessor
    - *keyword-names
    - *markup-text
    - *bare-in
    - *raw-escape
    # A generic function's type as a type argument, which reads as a shift.
    - {pattern: '\w<(<[A-Z][^<>()\n]*>)\('}
    - {pattern: '\bfor (?:await )?\(((?:await )?using) \w+ of\b', replacement: const}
    - {pattern: '[<,]\s*(in out|in|out) +[A-Z]\w*'}
    - {pattern: '\btypeof (import\(\s*["''][^"''\n]*["'']\s*\))', fill: _}
    - {pattern: '(import\(["''][^"''\n]*["'']\))\.[A-Z]', fill: _}
    # Without semicolons, these two kinds of member read as an operator that goes on from the line above.
    - {pattern: '^[ \t]+(i)n(?:stanceof)?[_\d$]\w*\??:', fill: _}
    - {pattern: '(?:[\w\]]|[^=]>)(?:\s*(?:/\*(?s:.*?)\*/|//.*))*\n+([ \t])[ \t]*<(?:const )?[A-Z]\w*(?:(?: extends|,| =) .*)?>\(', replacement: ;}
    # Names that are also types, in a tuple or a function's type.
    - {pattern: '(?:\[|(?:\w: \w+|\]), )(any|string|symbol|number|boolean|object|unknown)\??: [^\](){}\n]*\]', fill: _}
    - &bare-parameter {pattern: '[:=] \((any|string|number|boolean)\) =>', fill: _}
    - {pattern: '(?:^[ \t]+|\{ )(global) \{'}
    - {pattern: '\b(override) (?:readonly|abstract) '}
    - {pattern: '\b(static(?: readonly)?) \[\w+: '}

tsx: &tsx
  <<: *typescript
  suffixes: [tsx]
  shebangs: []
  grammar: tree_sitter_typescript:language_tsx

flow-typed:
  <<: *tsx
  suffixes: []
  variant:
    of: javascript
    pattern:
      - '^\s*(?://|/?\*+)\s*@(?:no)?flow\b|^(?:import|export) type(?:of)? [{\w]'
      # Annotations with no pragma: on a field, a parameter or a result.
      - '^  \w+: \??(?:[A-Z][a-z]\w*(?:<.*>)?|any|string|number|boolean);$'
      - '^[\w =]+(?:<\w>)?\((?:[\w, ]*\): [A-Za-z?][\w<>?]* \{$|\s*(?:\w+,\s+)*\w+: \??(?:[A-Z]\w+|any|string|number|boolean)\b)'
  lenient: &script-leniency
    not_code: &c-comments-and-strings '//.*|(?s:/\*.*?\*/|""".*?""")|@"(?:[^"]|"")*"|"(?:[^"\\\n]|\\(?s:.))*"|\x27(?:[^\x27\\\n]|\\.)*\x27|`[^`]*`'
    unless: '\{[{%]-? *(?:else|elif)|<%|<\?'
  repairs:
    - *keyword-names
    - *bare-parameter
    - {pattern: '\bimport (typeof) '}
    - {pattern: '\b(opaque) type '}
    - {pattern: '(?:: |<|= |=> )(\?)[A-Za-z({\[$]'}
    - {pattern: '\{(\|)'}
    - {pattern: '(\|)\}'}
    - {pattern: '(?:^[ \t]*|[{,] )([+-])(?:\w+\??:|\[\w+:)'}
    - {pattern: '^[ \t]*(\.\.\.,?)$'}
    - {pattern: '[<,] ?(\*)[,>]', fill: _}
    - {pattern: '\w(<>)'}
    - {pattern: '<[A-Z]\w*(: [^<>\n]*)>'}
    - {pattern: '(?:= |return |\(|, )\([\w.]+(: any)\)(?:[^ ]| [^=])'}
    - {pattern: '\)(?:: \w+)?(:? %checks)'}

html: &html
  <<: *javascript
  suffixes: [html, htm, xhtml]
  shebangs: []
  programming: false
  like: javascript
  packs: [javascript, templates]
  # The first two branches step over comments and over scripts that hold data or markup.
  embedded: &scripts '(?is)<!--.*?-->|<script\b[^>]*\b(?:type|lang)\s*=\s*["'']?[\w/+.-]*(?:json|data|templ|tmpl|html|importmap|speculation|handlebars|plain|shader|coffee|mathjax|tex\b|xml|text/x-|text/py)[^>]*>.*?</script|<script(?:\s(?:[^>"'']|"[^"]*"|''[^'']*'')*)?>(.*?)</script'
  lenient: *script-leniency
  # Template tags: a statement of the template goes, and an expression becomes a name.
  repairs:
    - {pattern: '(?s)(\{#.*?#\}|<%[^=-].*?%>|<\?php\s+(?:if|else|end|for|while|\}).*?\?>)'}
    - {pattern: '(?s)(\{%[-+~]?\s*(?:if|el|end|for|empty|block|with|set|load|filter|autoescape|comment|unless).*?%\})'}
    - {pattern: '(\{\{-? ?(?:[#/^!]|(?:if|else|end|range|with)\b).*?\}\})'}
    - {pattern: '[=(,:]\s*(\{\{(?:[^\n}]|\}[^\n}])*\n(?s:.*?)\}\})', replacement: _}
    - {pattern: '(@)(?:if|for|while|switch) ?\('}
    - {pattern: '^[ \t]*(</?text>)'}
    - {pattern: '(\{\{\{.*?\}\}\}|\{\{.*?\}\}|\{%.*?%\}|\{!!.*?!!\}|<%.*?%>|<\?.*?\?>|\[\[\$\{.*?\}\]\]|\{\$\w.*?\})', fill: _}
    - {pattern: '(?:^|[\s=(,:])(@(?:[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?|\([^()]*\)|\{[^{}]*\}))', fill: _}
    - {pattern: '[=(,:]\s*([$#]\{[^{}\n]*\})', fill: _}
    - *keyword-names

template:
  <<: *html
  suffixes: [jinja, jinja2, j2, njk, twig, liquid, hbs, handlebars, mustache, ejs, erb, rhtml, haml, slim, pug,
             jade, jsp, jspx, jspf, tag, ftl, ftlh, vm, cshtml, vbhtml, razor, aspx, ascx, tmpl, tpl, gohtml,
             gotmpl, eex, heex, leex, leaf, mako, latte, jelly, gsp, astro]
  path_pattern: '\.blade\.php$'

vue:
  <<: *tsx
  suffixes: [vue]
  packs: [javascript, templates]
  embedded: *scripts

svelte:
  <<: *typescript
  suffixes: [svelte]
  shebangs: []
  packs: [javascript, templates]
  embedded: *scripts

github-actions:
  path_pattern: '(?:^|/)(?:\.github/workflows/[^/]+|action)\.ya?ml$'
  programming: false
  packs: [workflows]
  grammar: tree_sitter_yaml:language
  comment_line: &hash '\s*#'

go:
  suffixes: [go]
  packs: [go, general]
  grammar: tree_sitter_go:language
  functions: [function_declaration, method_declaration]
  arguments: [argument_list]
  literals: [interpreted_string_literal, interpreted_string_literal_content, raw_string_literal,
             raw_string_literal_content, escape_sequence, int_literal, float_literal, rune_literal, "true",
             "false", nil, binary_expression, parenthesized_expression, expression_list]
  function_start: '^func (?:\([^)]*\) )?(\w+)'
  declaration: '(?:(?P<fixed>\bconst) |\t)(?P<name>\w+)(?: string)? +:?= '
  built_string: '["`] ?\+|\+=? ?["`]|\bSprintf\(|\bJoin\(|\bReplace(?:All)?\('
  request_data: >-
    \b(?:r|req|request|c\.Request)\.(?:(?:URL\.Query\(\)|Header|Form|PostForm)\.Get|(?:Post)?FormValue|PathValue)\([^()]*\)|\b(?:c|ctx)\.(?:Query|DefaultQuery|Param|Params|PostForm|QueryParam|FormValue|GetHeader)\("[^()]*\)|\bchi\.URLParam\([^()]*\)|\bmux\.Vars\(\w+\)\[[^\]]*\]

java:
  suffixes: [java]
  packs: [jvm, general]
  grammar: tree_sitter_java:language
  functions: [method_declaration, constructor_declaration, compact_constructor_declaration]
  arguments: [argument_list]
  literals: [string_literal, string_fragment, multiline_string_fragment, escape_sequence, character_literal,
             decimal_integer_literal, hex_integer_literal, "true", "false", null_literal, binary_expression,
             parenthesized_expression]
  function_start: &method-start '^[ \t]*(?:(?:public|protected|private|static|final|synchronized|default|override|virtual|async|internal|unsafe) +)+(?:[\w.<][\w.<>\[\]?,() ]*? +)?(\w+)(?:<[\w, ]+>)? ?\('
  declaration: '(?P<fixed>\bstatic final )?\b(?:String|var) (?P<name>\w+)\s*=\s*'
  built_string: &jvm-built '"\s*\+|\+=?\s*"|\b(?:format|formatted|append|concat|join|replace|resolve)\(|"[^"\n]*\$[\w{]'
  request_data: &jvm-request >-
    \b(?:req|request|httpRequest|servletRequest)\.get(?:Parameter|Header|QueryString|PathInfo|RequestURI)\([^()]*\)|\bcall\.(?:parameters|request\.(?:queryParameters|headers))\[[^\]]*\]|\b(?:ctx|context)\.(?:query|path|form)Param\([^()]*\)

kotlin:
  suffixes: [kt, kts]
  packs: [jvm, general]
  grammar: tree_sitter_kotlin:language
  functions: [function_declaration, secondary_constructor, anonymous_initializer, getter, setter]
  function_start: '^[ \t]*(?:[\w@]+ )*fun (?:<.*?> )?(?:[\w<>?, *]+\.)*(\w+)\('
  arguments: [value_arguments]
  literals: [value_argument, string_literal, multiline_string_literal, string_content, escape_sequence,
             character_literal, number_literal, binary_expression, parenthesized_expression]
  lenient: {not_code: *c-comments-and-strings}
  declaration: '(?P<fixed>\bconst )?\bval (?P<name>\w+)(?:: String)? =\s*'
  built_string: *jvm-built
  request_data: *jvm-request

ruby:
  suffixes: [rb, rake, ru, gemspec, jbuilder]
  shebangs: [ruby]
  packs: [ruby, general]
  grammar: tree_sitter_ruby:language
  functions: [method, singleton_method]
  arguments: [argument_list]
  literals: [string, string_content, chained_string, escape_sequence, simple_symbol, integer, float, "true",
             "false", nil, array, string_array, bare_string, binary, parenthesized_statements, subshell]
  function_start: '^[ \t]*(?:private )?def (?:self\.)?(\w+)'
  bare_calls: true
  repairs:
    # Arguments passed on with no name, at the end of a line.
    - {pattern: '[(,]\s*(&|\*\*?)[ \t]*\n\s*\)'}
  declaration: '^[ \t]*(?P<name>(?P<fixed>[A-Z])\w*|[a-z_]\w*) = '
  built_string: '#\{|["''] ?[+%] |(?:\+=?|<<) ?["'']|\.join\b|\bformat\('
  request_data: '\b(?:params|cookies|request\.(?:headers|params))(?:\[[^\]\n]*\])+'

php:
  suffixes: [php, phtml, php3, php4, php5, php7]
  shebangs: [php]
  packs: [php, general]
  grammar: tree_sitter_php:language_php
  functions: [function_definition, method_declaration]
  arguments: [arguments]
  literals: [argument, string, encapsed_string, string_content, escape_sequence, integer, float, boolean, "null",
             name, binary_expression, parenthesized_expression, heredoc, heredoc_start, heredoc_body,
             heredoc_end, nowdoc, nowdoc_body, nowdoc_string, class_constant_access_expression, relative_scope,
             shell_command_expression]
  function_start: '^[ \t]*(?:\w+ )*function &?(\w+)'
  repairs:
    - {pattern: '(?i)^[ \t]*__halt_compiler\(\);((?s:.*))'}
    # A list in `<?= ?>` becomes one joined value. The other branches step over the rest, strings and brackets.
    - pattern: '(?s:(?:\A|\?>).*?(?:<\?=|\z))|"(?:[^"\\]|\\.)*"|\x27(?:[^\x27\\]|\\.)*\x27|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^\[\]]*\]|(,)'
      replacement: .
  declaration: '^[ \t]+(?P<name>\$\w+) = '
  built_string: '["'']\s*\.\s*[$\w]|\.=?\s*["''$]|"[^"\n]*\$\w|\b(?:sprintf|implode|str_replace)\('
  request_data: >-
    \$_(?:GET|POST|REQUEST|COOKIE)(?:\[[^\]\n]*\])+|\$(?:this->)?request->(?:(?:query|request)->)?(?:get|input|query|post|getParam|getQuery|getPost)\([^()]+\)

csharp:
  suffixes: [cs, csx]
  packs: [csharp, general]
  grammar: tree_sitter_c_sharp:language
  functions: [method_declaration, constructor_declaration, local_function_statement, property_declaration]
  arguments: [argument_list]
  literals: [argument, string_literal, string_literal_content, verbatim_string_literal, raw_string_literal,
             raw_string_start, raw_string_content, raw_string_end, escape_sequence, integer_literal,
             boolean_literal, null_literal, binary_expression, parenthesized_expression]
  lenient: {not_code: *c-comments-and-strings, unless: &branches '^\s*#\s*(?:el|if 0)'}
  function_start: *method-start
  declaration: '(?P<fixed>\bconst )?\b(?:string|var) (?P<name>\w+)\s*=\s*'
  built_string: '"\s*\+|\+=?\s*@?"|\$@?"|\b(?:Format|Concat|Join|Combine|Append\w*)\('
  request_data: '\b(?:(?:Http|http)?[cC]ontext\.)?Request(?:\.(?:Query|QueryString|Form|Params|Headers|RouteValues))?\["[^\]\n]*\]'

rust:
  suffixes: [rs]
  packs: [rust, general]
  grammar: tree_sitter_rust:language
  functions: [function_item]
  function_start: '^[ \t]*(?:[\w()"]+ )*fn (\w+)'
  arguments: [arguments]
  macros: [token_tree]
  inline_tests: '^#\[cfg\((?:all\()?test\b.*\n(?:#.*\n)*(?:pub )?mod \w+ \{\n(?:(?:[^}\n].*)?\n)*\}'
  literals: [string_literal, raw_string_literal, string_content, escape_sequence, char_literal, integer_literal,
             boolean_literal, array_expression, reference_expression, binary_expression,
             parenthesized_expression]
  lenient:
    not_code: '//.*|(?s:/\*.*?\*/|r#".*?"#|"(?:[^"\\]|\\.)*")|\x27(?:[^\x27\\\n]|\\.)\x27'
  declaration: '\b(?:(?P<fixed>const)|let) (?P<name>\w+)(?:: &str)? =\s*'
  built_string: '\bformat!\(|\+ &|\.(?:push_str|join|replace)\('

c: &c
  suffixes: [c, h]
  packs: [c, general]
  grammar: tree_sitter_c:language
  functions: [function_definition]
  function_start: '^(?:\w[\w \t*&:<>,]*[ \t*&:])?(~?\w+)[ \t]*\([^;{}]*\)[\w\s]*\{'
  arguments: [argument_list]
  macros: [preproc_arg]
  literals: [string_literal, string_content, concatenated_string, raw_string_literal, raw_string_content,
             escape_sequence, char_literal, character, number_literal, "true", "false", "null",
             binary_expression, parenthesized_expression]
  lenient:
    not_code: '^[ \t]*#(?:.*\\\n)*.*|//.*|(?s:/\*.*?\*/|R"\w*\(.*?\)\w*")|"(?:[^"\\\n]|\\(?s:.))*"|\x27(?:[^\x27\\\n]|\\.)*\x27'
    unless: *branches
  built_string: '"\s*\+|\+=?\s*"|\bformat\(|\.arg\('

cpp:
  <<: *c
  suffixes: [cc, cpp, cxx, c++, hh, hpp, hxx, h++, ipp, inl, tcc, ino, cu]
  variant: {of: c, pattern: '^\s*(?:namespace(?: \w+)?\s*\{|template\s*<|class \w[\w ]*[:{]|(?:public|private):|using namespace )'}
  like: c
  grammar: tree_sitter_cpp:language

shell:
  suffixes: [sh, bash, zsh, ksh, bats]
  shebangs: [sh, bash, dash, ash, zsh, ksh]
  packs: [shell]
  grammar: tree_sitter_bash:language
  functions: [function_definition]
  literals: [word, string, string_content, raw_string, ansi_c_string, number, concatenation]
  lenient:
    not_code: '\\.|(?:^|\s)#.*|"(?:[^"\\]|\\(?s:.))*"|\x27[^\x27]*\x27'
    pairs:
      - ["{", "}"]
      - ['(?:^|[;&|({]|then|else|do)[ \t]*if\s', '(?:^|[;&])[ \t]*fi\b']
      - ['\bcase\s.*\sin\b', '\besac\b']
      - ['(?:^|[;)\s])do(?:\s|$)', '(?:^|[;&])[ \t]*done\b']

# Languages with no grammar. Their selectors are lexical, and indentation tells where a function ends.
scala:
  suffixes: [scala, sc]
  packs: [jvm, general]
  comment_line: &slashes '\s*(?://|/\*|\*(?:\s|/|$))'
  function_start: '^[ \t]*(?:[\w@\[\]]+ )*def (\w+)'
  built_string: *jvm-built
  request_data: '\brequest\.(?:getQueryString|queryString|headers|body|path)\b'

groovy:
  suffixes: [groovy, gvy]
  packs: [jvm, general]
  comment_line: *slashes
  function_start: '^[ \t]*(?:(?:def|void|public|private|protected|static|String|boolean) )+(?:[\w<>\[\]]+ )?(\w+)\('
  built_string: *jvm-built
  request_data: *jvm-request

swift:
  suffixes: [swift]
  packs: [swift, general]
  comment_line: *slashes
  function_start: '^[ \t]*(?:[\w@()]+ )*(?:func (\w+)|(init|subscript)[?!]?[(<]|var (\w+): [^=\n]*\{$)'
  built_string: '\\\(|" \+|\+=? "|\bappending\w*\('
  request_data: '\breq(?:uest)?\.(?:query|parameters|content|headers|url)\b'

dart:
  suffixes: [dart]
  packs: [dart, general]
  comment_line: *slashes
  function_start: '^(?:  )?(?:(?:static|factory) )?(?:(?:void|bool|int|double|num|dynamic|[A-Z_][\w.]*(?:<.*>)?)\?? (?:get )?)([\w.]+)(?:<.*?>)?(?:\(| \{| =>| async)'
  built_string: '["''][^"''\n]*\$[\w{]|["''] \+|\+=? ["'']|\bjoin\('
  request_data: '\breq(?:uest)?\.(?:url|uri|requestedUri|params|headers|readAsString)\b'

elixir:
  suffixes: [ex, exs]
  shebangs: [elixir]
  packs: [elixir, general]
  comment_line: *hash
  function_start: '^[ \t]*def(?:p|macrop?)? (\w+[?!]?)'
  bare_calls: true
  built_string: '#\{|<>|\.join\('
  request_data: '\bparams\[|\bconn\.(?:\w*params|path_info|query_string)|\bget_req_header\('

erlang:
  suffixes: [erl, hrl]
  packs: [general]
  comment_line: '\s*%'
  function_start: '^([a-z]\w*)\('

objective-c:
  suffixes: [m, mm]
  like: c
  packs: [c, general]
  comment_line: *slashes
  function_start: '^(?:[-+] ?\([^)]*\) ?(\w+)|\w[\w \t*]*[ *](\w+)\([^;{}]*\)\s*\{)'

perl:
  suffixes: [pl, pm, cgi]
  shebangs: [perl]
  packs: [general]
  comment_line: *hash
  function_start: '^[ \t]*sub (\w+)'

lua:
  suffixes: [lua]
  shebangs: [lua, luajit]
  packs: [general]
  comment_line: '\s*--'
  function_start: '^[ \t]*(?:local )?function ([\w.:]+)'

powershell:
  suffixes: [ps1, psm1]
  shebangs: [pwsh]
  packs: [general]
  comment_line: *hash
  function_start: '(?i)^[ \t]*function ([\w-]+)'

coffeescript:
  suffixes: [coffee]
  packs: [general]
  comment_line: *hash
  function_start: '^[ \t]*([\w.@]+) ?[:=] ?(?:\(.*\) ?)?[-=]>'

other-code:
  suffixes: [clj, cljs, cljc, cr, d, fs, fsx, hs, jl, ml, nim, pas, pyx, r, sol, tcl, vb, zig]
  packs: [general]
  comment_line: '\s*(?://|#|--|;)'
  function_start: '^[ \t]*(?:\w+ )*\(?(?:fn|func|function|def|cdef|cpdef|defn-?|proc|procedure|Sub|Function) ([\w-]+)'
