# Where untrusted data enters a JavaScript program.
# `incoming` and `outgoing` stand for any framework's request and response.
languages: [javascript]
models:
  # Node, Express, Fastify, Hapi, Restify and Next.js
  - {parameter: [req, request, _req], means: incoming}
  - {parameter: [res, resp, response, reply], means: outgoing}
  - {name: ["?.*.{req,request}", "?.{req,request}", "express.Request()", "http.IncomingMessage()", "next/server.NextRequest()"], means: incoming}
  - {name: ["?.*.{res,response}", "?.res", "express.Response()", "http.ServerResponse()"], means: outgoing}
  - {name: ["incoming.{query,body,cookies,payload,json}", "context.query"], source: remote.tree}
  - name:
      - "incoming.{params,headers,signedCookies,files,file,rawBody}"
      - "incoming.{url,originalUrl,path,nextUrl,querystring,search,href,_parsedUrl}"
      - "incoming.{param,get,header,text,formData}"
    source: remote
  - {name: "outgoing.{status,code,type,contentType}()", means: outgoing}
  - {passed_to: ["{http,https,http2}.createServer", "{http,https}.Server"], parameters: [incoming, outgoing]}
  - {passed_to: ["*.{app,router,server,fastify}.{get,post,put,patch,delete,all}", "{app,router,server,express(),express.Router()}.{get,post,put,patch,delete,all}"], parameters: [incoming, outgoing]}
  - {passed_to: ["{http,https}.createServer().on", "connect().use"], requires: '\.on\(.request\b|\bconnect\b', parameters: [incoming, outgoing]}
  - {passed_to: ["incoming.on", "*.{socket,ws,websocket}.on"], others: remote.tree}
  - {function: [GET, POST, PUT, PATCH, DELETE], parameters: [incoming, context]}
  - {function: getServerSideProps, parameters: [context]}

  - {name: "?.event.{headers,queryStringParameters,pathParameters,multiValueHeaders}", source: remote}

  # Koa and Hono
  - {parameter: ctx, means: context}
  - {parameter: c, requires: '\bhono\b', means: context}
  - {name: ["context.{req,request}"], means: incoming}
  - {name: ["context.{res,response}"], means: outgoing}
  - {name: "context.{params,headers,header,querystring,url,originalUrl,path,href,input}", source: remote}

  # NestJS and GraphQL
  - {decorator: "@nestjs/{common,graphql}.{Param,Headers,UploadedFile,UploadedFiles,Args}", means: remote}
  - {decorator: "@nestjs/common.{Query,Body}", means: remote.tree}
  - {decorator: "@nestjs/common.{Req,Request}", means: incoming}
  - {decorator: "@nestjs/common.{Res,Response}", means: outgoing}

  - {parameter: args, requires: '\b(?:Query|Mutation): *\{|\bresolve[:(][^\n]*\bargs\b', source: remote.tree}

  # tRPC, h3, SvelteKit and Remix
  - {passed_to: "*.{query,mutation}", requires: '[pP]rocedure\s*\.', parameters: [context]}
  - {name: "{,h3.}{getQuery,readBody,getRouterParam,getRouterParams,getHeader,getCookie}()", source: remote}
  - {function: [load, loader, action], requires: '/\$types|@sveltejs/|@remix-run/|(?:Loader|Action)(?:Function)?Args', parameters: [context]}

  # Tool servers, and messages from Electron's pages
  - {passed_to: "*.{tool,registerTool,setRequestHandler}", requires: '@modelcontextprotocol/', parameters: [remote]}
  - {passed_to: "electron.ipcMain.{on,once,handle}", parameters: [_], others: remote}

  # Browsers
  - {name: ["{window,self,globalThis,document,top}.location"], means: location}
  - {name: ["{window,globalThis}.document"], means: document}
  - {name: ["location.{hash,search}", "document.{URL,documentURI,referrer}", "window.name"], source: remote}
  - {name: ["react-router{,-dom}.{useParams,useSearchParams}", "next/navigation.{useParams,useSearchParams}", "next/router.useRouter().query", "*.$route.{query,params}"], source: remote}
  - {passed_to: ["window.addEventListener", addEventListener], requires: 'addEventListener\(\s*.message\b', parameters: [posted]}
  - {name: posted.data, source: remote}

  # Text that the page holds, and names that others chose for files
  - {name: [jquery, jQuery, "window.{$,jQuery}", "?.{$,jQuery}"], means: $}
  - {name: "$().{find,parent,parents,closest,children,first,last,eq,filter,clone,empty,addClass,appendTo}", means: $}
  - {name: "$().{text,val}", source: local.page, arguments: 0}
  - {name: "$().{attr,data}", source: local.page, arguments: 1}
  - {name: ["*.getAttribute", "*.{textContent,innerText,dataset}", "*.{target,currentTarget}.value"], source: local.page}
  - {name: "location.{href,pathname}", source: local.page}
  - {name: ["fs.{readdirSync,readdir()}", "jszip.**.files"], source: local.names}
  - {passed_to: "*.on", requires: '\.on\(.entry\b', parameters: [archived]}
  - {passed_to: fs.readdir, parameters: [_, local.names]}
  - {parameter: [entry, zipEntry, header], requires: '(?i)\b(?:\w*zip\w*|yauzl|tar\b)', means: archived}
  - {name: ["archived.{path,fileName,entryName,name,linkname}", "*.entryName"], source: local.names}
