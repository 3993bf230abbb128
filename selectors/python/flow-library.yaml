# What Python's common calls do with data. A call that no row names is taken to pass its arguments on.
languages: [python]
models:
  - {name: [posixpath, ntpath], means: os.path}
  - {name: [cPickle, _pickle], means: pickle}
  - {name: "{six.moves.urllib,future.moves.urllib}", means: urllib}
  - {name: django.http.response, means: django.http}
  - {name: "flask.{helpers,templating,wrappers}", means: flask}
  - {name: "jinja2.{environment,utils}", means: jinja2}
  - {name: "requests.{api,sessions}", means: requests}
  - {name: subprocess32, means: subprocess}
  - {name: "?.etree", means: lxml.etree}
  - {name: urlparse, means: urllib.parse}
  - {name: urllib2, means: urllib.request}
  - {name: "pathlib.{PurePath,PosixPath,PurePosixPath}", means: pathlib.Path}
  - {name: "pathlib.Path().{resolve,absolute,joinpath,expanduser,with_suffix,with_name}", means: pathlib.Path}

  # Containers
  - {name: ["*.get", "*.pop", "*.getfirst"], flows: ["self[$0] -> result", "1|default -> result"]}
  - {name: ["list().pop", "*.popleft"], flows: "self[*] -> result"}
  - {name: "*.setdefault", flows: ["self[$0] -> result", "1 -> result", "1 -> self[$0]"]}
  - {name: "*.{getlist,getall,get_all}", flows: "self[$0] -> result[*]"}
  - {name: "*.keys", flows: "self[key] -> result[*]"}
  - {name: "*.values", flows: "self[*] -> result[*]"}
  - {name: "*.items", flows: ["self[key] -> result[*][0]", "self[*] -> result[*][1]"]}
  - {name: "*.{append,add,appendleft,put}", flows: "0 -> self[*]"}
  - {name: "*.insert", flows: "1 -> self[*]"}
  - {name: "*.{extend,update}", flows: "0 -> self"}
  - {name: ["*.{copy,dict,model_dump,to_dict}"], flows: "self -> result"}
  - {name: [list, tuple, set, frozenset, iter, "copy.{copy,deepcopy}", "collections.{deque,OrderedDict}"], flows: "0 -> result"}
  - {name: dict, flows: "all -> result"}
  - {name: [sorted, reversed, "random.sample"], flows: "0[*] -> result[*]"}
  - {name: [next, "random.choice", min, max], flows: "0[*] -> result"}
  - {name: enumerate, flows: "0[*] -> result[*][1]"}
  - {name: zip, flows: ["0[*] -> result[*][0]", "1[*] -> result[*][1]", "2[*] -> result[*][2]"]}
  - {name: map, flows: ["1[*] -> 0(0)", "0() -> result[*]"]}
  - {name: filter, flows: ["1[*] -> 0(0)", "1[*] -> result[*]"]}
  - {name: getattr, flows: ["0[$1] -> result", "2 -> result"]}
  - {name: setattr, flows: "2 -> 0[$1]"}
  - {name: typing.cast, flows: "1 -> result"}
  - {name: "configparser.*Parser().get", flows: "self[$0][$1] -> result"}
  - {name: "configparser.*Parser().set", flows: "2 -> self[$0][$1]"}
  - {name: ["functools.wraps()", "asgiref.sync.{sync_to_async,async_to_sync}"], effect: wraps}
  - {name: functools.partial, effect: wraps, flows: ["rest -> 0()", "all ~> result"]}
  - name: [threading.Thread, multiprocessing.Process]
    flows: ["args[0] -> target(0)", "args[1] -> target(1)", "args[2] -> target(2)", "args[3] -> target(3)"]
  - {name: ["asyncio.to_thread", "*.run_in_threadpool", "*.submit"], flows: ["rest -> 0()", "0() -> result"]}
  - {name: "*.run_in_executor", flows: ["rest -> 1()", "1() -> result"]}

  # Text
  - {name: [str, bytes, repr, ascii, "*.{force_str,force_text,smart_str}", textwrap.dedent], flows: "0 ~> result"}
  - name: "*.{strip,lstrip,rstrip,lower,upper,casefold,title,capitalize,encode,decode,removeprefix,removesuffix,getvalue,read,readline,as_posix,geturl}"
    flows: "self ~> result"
  - {name: "*.{split,rsplit,splitlines,partition,rpartition,readlines,group,groups,groupdict}", flows: "self ~> result"}
  - {name: "*.replace", effect: fills, flows: ["self ~> result", "1 ~> result"]}
  - {name: ["*.{format,format_map,substitute,safe_substitute}"], effect: joins, flows: ["self ~> result", "all ~> result"]}
  - {name: "*.join", effect: joins, flows: ["self ~> result", "0[*] ~> result"]}
  - {name: "io.{StringIO,BytesIO}().write", flows: "0 ~> self"}
  - {name: "io.{StringIO,BytesIO}", flows: "0 ~> result"}
  - {name: "re.{sub,subn}", flows: ["1 ~> result", "2|string ~> result"]}
  - {name: "re.{match,search,fullmatch,findall,finditer,split}", flows: "1|string ~> result"}
  - {name: "re.compile().sub", flows: ["0 ~> result", "1 ~> result"]}
  - {name: "re.compile().{match,search,fullmatch,findall,finditer,split}", flows: "0 ~> result"}
  - name: ["{json,orjson,ujson,simplejson}.{loads,load}", yaml.safe_load, ast.literal_eval, "urllib.parse.{parse_qs,parse_qsl}", shlex.split]
    effect: parses
    flows: "0 ~> result"
  - {name: "urllib.parse.{urlparse,urlsplit}", effect: parses, flows: "0 ~> result"}
  - {name: ["urllib.request.Request", "tornado.httpclient.HTTPRequest", "tornado.httputil.url_concat", yarl.URL], flows: "0|url ~> result"}
  - {name: "urllib.parse.{urlunparse,urlunsplit,urljoin}", flows: "all ~> result"}
  - {name: ["urllib.parse.unquote*", "urllib.unquote*", html.unescape, "base64.*decode", codecs.decode], effect: decodes, flows: "0 ~> result"}
  - {name: ["base64.*encode", binascii.hexlify], effect: encodes, flows: "0 ~> result", sanitizes: [xss, sql-injection, command-injection, header-injection]}

  # Paths
  - {name: os.path.join, effect: joins, flows: "all ~> result"}
  - {name: pathlib.Path, effect: normalizes, flows: ["self ~> result", "all ~> result"]}
  - {name: "os.path.{abspath,realpath,normpath}", effect: normalizes, flows: "0 ~> result"}
  - {name: "os.path.{dirname,splitext,split,expanduser,relpath}", flows: "0 ~> result"}

  # Escapes
  - name: ["*.{secure_filename,sanitize_filename,get_valid_filename,safe_join}", os.path.basename]
    sanitizes: [path-traversal, archive-extraction]
  - name: ["{html,cgi,markupsafe,flask,jinja2,xml.sax.saxutils}.escape", "django.utils.html.{escape,conditional_escape,escapejs,format_html,format_html_join}",
           "tornado.escape.xhtml_escape", "{bleach,nh3}.clean"]
    effect: encodes
    sanitizes: [xss]
  - {name: ["{shlex,pipes}.{quote,join}"], sanitizes: [command-injection]}
  - {name: re.escape, sanitizes: [regex-injection]}
  - {name: ["{ldap,ldap3}.**.{escape_filter_chars,escape_dn_chars,escape_rdn,filter_format}"], sanitizes: [ldap-injection]}
  - {name: ["psycopg*.sql.{Identifier,Literal}", "*.{quote_name,quote_ident,quote_identifier,escape_string}"], sanitizes: [sql-injection]}
  # SQLAlchemy binds these values. Raw text needs `text`, which is a sink of its own.
  - name: ["*.{in_,not_in,notin_,like,ilike,not_like,not_ilike,notlike,notilike}", "sqlalchemy.{and_,or_,not_,literal,bindparam}"]
    sanitizes: [sql-injection]
  - {name: "sqlalchemy.**.{where,having,values}", flows: "self ~> result"}
  - name: ["urllib.parse.{quote,quote_plus,urlencode}", "urllib.{quote,quote_plus,urlencode}", "django.utils.http.{urlencode,urlquote}"]
    effect: encodes
    sanitizes: [xss, ssrf, open-redirect, header-injection, command-injection, sql-injection]
  - {name: ["{json,orjson,ujson,simplejson}.dumps"], effect: encodes, sanitizes: [header-injection, open-redirect]}

  # Tests
  - {name: "*.{isdigit,isdecimal,isnumeric,isalnum,isalpha,isidentifier}", checks: all}
  - {name: [uuid.UUID, "ipaddress.ip_*"], checks: all}
  - {name: ["django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}"], checks: open-redirect}

  # Results that hold none of their arguments' text
  - clean: true
    name:
      - "{int,float,bool,len,abs,round,sum,ord,hash,id,type,range,isinstance,hasattr,any,all,open,print}"
      - "{uuid,hashlib,hmac,math,time,datetime,decimal,secrets,tempfile,logging,mimetypes}.**"
      - "os.path.{exists,isfile,isdir,getsize,getmtime}"
      - "os.{listdir,stat,walk,scandir,getenv}"
      - "*.{startswith,endswith,count,index,rfind,hexdigest,digest,isoformat,strftime,slugify,read_text,read_bytes}"
      - "flask.{url_for,render_template,jsonify,redirect,send_file,send_from_directory,abort}"
      - "django.{urls.reverse,urls.reverse_lazy,shortcuts.render,shortcuts.get_object_or_404,template.loader.render_to_string}"
      - "*.{url_for,reverse_url,get_absolute_url,build_absolute_uri,get_object_or_404,get_or_404}"
      - "*.{route_path,route_url,current_route_path,current_route_url,static_path,static_url}"
      - "{requests,httpx}.{get,post,put,patch,delete,head,request}"
      - "{requests.Session(),httpx.Client(),httpx.AsyncClient(),aiohttp.ClientSession()}.*"
      - "subprocess.*"
      - "*.{objects,query,cache}.*"
      - "*.{execute,filter,filter_by,exclude,find_one,fetchone,fetchall,first,one,one_or_none,scalar,scalars,using}"
  - {name: "field.*.{pk,status_code,content_length,suffix,stem}", clean: true}
  # In options or a request's model, these are any text.
  - {name: "field.{result,*url,*uri,parsed*,parts,*file,upload,request}.{size,scheme,port}", clean: true}
