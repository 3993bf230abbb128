# Where untrusted data enters a Python program. `incoming` stands for any framework's request object.
languages: [python]
models:
  - {name: ["incoming.{json,get_json,json_body,data,media}", "?.{request,req}.get_json"], source: remote.tree}
  - name:
      - "incoming.{args,form,values,files,cookies,headers,view_args,query_string,stream}"
      - "incoming.{GET,POST,FILES,COOKIES,REQUEST,body,query_params,path_params,params,matchdict}"
      - "incoming.{query,match_info,rel_url,arguments,query_arguments,body_arguments,forms}"
      - "incoming.{url,full_path,path,path_info,path_qs,raw_path,uri,referrer,referer,user_agent,base_url}"
      - "incoming.{get_data,get_full_path,get_param,get_header,getHeader,post,text,read,multipart}"
      - "incoming.{META,environ}"
      # These fields mean a server's request wherever they are read.
      - "?.{request,req}.{GET,POST,FILES,COOKIES,query_params,path_params,match_info,form}"
    source: remote
  - parameter: [request, req]
    means: incoming
    requires: '\b(?:django|rest_framework|flask|werkzeug|aiohttp|starlette|fastapi|pyramid|sanic|falcon|tornado|twisted\.web|webob|litestar|quart)\b'
  - {name: "?.*.request", means: incoming}

  # Flask, Quart, Bottle, Sanic and CherryPy
  - {name: ["{flask,quart,bottle,cherrypy,flask.globals}.request"], means: incoming}
  - {name: quart, means: flask}
  - name: ["flask_restful.reqparse.RequestParser().parse_args", "flask_restx.reqparse.RequestParser().parse_args"]
    source: remote
  - {decorator: ["*.route", route, "*.expose", expose, "frappe.whitelist"], others: remote}
  - function: [get, post, put, patch, delete]
    base: ["*.MethodView", "*.*Resource"]
    others: remote
  - {decorator: ["*socketio*.{on,event}", "*.sio.{on,event}"], others: remote}

  # Django and its REST framework
  - passed_to: ["django.urls.{path,re_path}", "django.conf.urls.url"]
    parameters: [incoming]
    others: remote
  - decorator: ["rest_framework.decorators.{api_view,action}", "django.views.decorators.http.require_*"]
    parameters: [incoming]
    others: remote
  - function: [get, post, put, patch, delete, list, create, retrieve, update, partial_update, destroy, dispatch]
    base: ["*.*View", "*.*ViewSet"]
    parameters: [incoming]
    others: remote
  - {name: ["*.cleaned_data", "*.validated_data", "django.**.*View().kwargs"], source: remote}

  # FastAPI, aiohttp and others that name the method in a decorator
  - decorator: "*.{get,post,put,patch,delete,websocket,api_route}"
    requires: '\b(?:fastapi|flask|quart|sanic|aiohttp|starlette|litestar|ninja|bottle|APIRouter)\b'
    others: remote
  - {decorator: ["*.{Depends,Security}"], means: injected}
  - parameter: [db, session, settings, user, current_user, response, background_tasks]
    requires: '\bfastapi\b'
    means: injected
  - {name: ["*websocket*.{receive_text,receive_json,receive_bytes,receive_str}"], source: remote}

  # Tornado
  - name: "*.{get_argument,get_arguments,get_query_argument,get_query_arguments,get_body_argument,get_body_arguments,get_json_body}"
    source: remote
  - {function: [get, post, put, patch, delete, head, on_message], base: "*.*Handler", others: remote}

  # GraphQL
  - function: ["resolve_*", mutate, perform_mutation, mutate_and_get_payload]
    requires: '\b(?:graphene|ariadne)\b'
    # In a method, the root object is the receiver and is not counted. `info` is known by its name.
    parameters: [_]
    others: remote
  - {decorator: "strawberry.{field,mutation}", others: remote}
  - {parameter: [info, _info], requires: '\b(?:graphene|ariadne|strawberry)\b', means: injected}

  # Gradio, Streamlit and tool servers
  - passed_to: ["gradio.{Interface,ChatInterface,on}", "*.{click,submit,change,upload,select,input,then}"]
    requires: '\bgradio\b'
    others: remote
  - {name: "streamlit.{text_input,text_area,chat_input,file_uploader,query_params}", source: remote}
  - {decorator: "*.{tool,call_tool,resource}", requires: '\b(?:mcp|fastmcp)\b', others: remote}

  # WSGI and ASGI
  - {parameter: environ, means: wsgi}
  - {name: "wsgi.{PATH_INFO,QUERY_STRING,REQUEST_URI,RAW_URI,HTTP_*}", source: remote}
  - {parameter: scope, requires: '\bscope\b[^\n]*, receive\b', means: asgi}
  - {name: "asgi.{path,raw_path,query_string,headers}", source: remote}

  # The standard library
  - {name: ["*.*HTTPRequestHandler().{path,headers,rfile}", "cgi.FieldStorage"], source: remote}
  - {name: ["socket.socket().{recv,recvfrom}", "socket.socket().accept()[].recv"], source: remote}
  - {name: ["*.{*sock,*socket,conn}.{recv,recvfrom,recv_multipart}"], source: remote}
  - {function: [lambda_handler], parameters: [remote]}
  - {function: "*", base: ["*.*xmlrpc*", "*.*Servicer"], others: remote}
  - {passed_to: "*.register_function", others: remote}
  - {decorator: [dbus.service.method], others: local.environment}
  - {name: ["tarfile.{TarFile,TarFile.open}"], means: tarfile.open}
  - name:
      - "tarfile.open().{getnames,getmembers}"
      - "tarfile.open()[].name"
      - "zipfile.ZipFile().{namelist,infolist}"
    source: local.names
  - {name: [os.environ, os.getenv], source: local.environment}

  # Other servers' replies
  - name: ["{requests,httpx,requests.Session()}.{get,post,request}()", "urllib.request.urlopen()", "urllib.urlopen()"]
    source: local.download

  # What files, shared stores and language models give
  - {name: ["{,io.,codecs.}open()", "*.read_text()"], source: local.file}
  - {name: "*.{*redis*,*memcache*,redis.Redis(),redis.StrictRedis()}.{get,hget,lpop,rpop,blpop,brpop}()", source: local.store}
  - name: ["*.*llm*.{predict,apredict,invoke,ainvoke,run,arun,call,generate,complete,chat}()", "*.{completions,ChatCompletion,Completion}.create()"]
    source: local.model
