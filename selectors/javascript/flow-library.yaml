# What JavaScript's common calls do with data. A call that no row names is taken to pass its arguments on.
languages: [javascript]
models:
  - {name: [fs-extra, graceful-fs, fs/promises, mz/fs, original-fs, fs.promises, "?.fs"], means: fs}
  - {name: [upath, "path.{posix,win32}"], means: path}
  - {name: [lodash, underscore, lodash-es, es-toolkit, es-toolkit/compat], means: _}
  - {name: ["?.{child_process,childProcess}", mz/child_process, child-process-promise, promisify-child-process], means: child_process}
  - {name: ["util.promisify", "{bluebird,Promise}.{promisify,promisifyAll}", "{q,Q}.{denodeify,nfbind}", pify, thenify, "{es6-promisify,es6-promisify.promisify}"], effect: wraps}

  # Arrays, objects and maps
  - {name: "*.{push,unshift,add}", flows: "all -> self[*]"}
  - {name: "*.{pop,shift,at}", flows: "self[*] -> result"}
  - {name: "*.concat", effect: joins, flows: ["self -> result", "all -> result", "all -> result[*]"]}
  - {name: "*.{slice,splice,sort,reverse,flat,toSorted}", flows: "self ~> result"}
  - {name: "*.{map,flatMap}", flows: ["self[*] -> 0(0)", "0() -> result[*]"]}
  - {name: "*.filter", flows: ["self[*] -> 0(0)", "self[*] -> result[*]"]}
  - {name: "*.{find,findLast}", flows: ["self[*] -> 0(0)", "self[*] -> result"]}
  - {name: "*.{forEach,some,every}", flows: "self[*] -> 0(0)"}
  - {name: "*.reduce", flows: ["self[*] -> 0(1)", "1 -> 0(0)", "0() -> result", "1 -> result"]}
  - {name: ["_.{each,forEach,forOwn,forIn}"], flows: ["0[*] -> 1(0)", "0[key] -> 1(1)"]}
  - {name: ["_.map", "async.{each,eachSeries,forEach,map,mapSeries}"], flows: ["0[*] -> 1(0)", "1() -> result[*]"]}
  - {name: "$.each", flows: ["0[*] -> 1(1)", "0[key] -> 1(0)"]}
  - {name: "*.get", flows: "self[$0] -> result"}
  - {name: "*.set", flows: "1 -> self[$0]"}
  - {name: ["Object.{keys,getOwnPropertyNames}", Reflect.ownKeys, _.keys], flows: "0[key] -> result[*]"}
  - {name: "{Object,_}.values", flows: "0[*] -> result[*]"}
  - {name: Object.entries, flows: ["0[key] -> result[*][0]", "0[*] -> result[*][1]"]}
  - name: [Object.assign, "{_,$}.{extend,assign,merge,defaults}", util._extend, extend, xtend, object-assign, deepmerge]
    flows: ["all -> result", "rest -> 0"]
  - {name: ["Array.from", "Object.{freeze,create}", Object, Set, structuredClone, "_.{clone,cloneDeep,pick,omit,uniq,compact}"], flows: "0 -> result"}

  # Promises
  - {name: Promise, effect: promises}
  - {name: "Promise.{resolve,all}", flows: "0 -> result"}
  - {name: "*.then", flows: ["self -> 0(0)", "0() -> result"]}
  - {name: "*.{catch,finally}", flows: "self -> result"}

  # Text
  - {name: [String, Buffer.from], flows: "0 ~> result"}
  - {name: "*.{toString,trim,trimStart,trimEnd,toLowerCase,toUpperCase,substr,substring,split,match,normalize,padStart,padEnd}", flows: "self ~> result"}
  - {name: "*.{replace,replaceAll}", effect: fills, flows: ["self ~> result", "1 ~> result", "1() ~> result", "self ~> 1(0)", "self ~> 1(1)", "self ~> 1(2)"]}
  - {name: "*.join", effect: joins, flows: "self[*] ~> result"}
  - {name: [util.format, "sprintf-js.{sprintf,vsprintf}"], effect: joins, flows: "all ~> result"}
  - {name: "RegExp().exec", flows: "0 ~> result"}
  - {name: JSON.parse, effect: parses, flows: ["0 ~> result", "0 ~> 1(1)"]}
  - {name: ["{qs,querystring,query-string}.parse", URLSearchParams], effect: parses, flows: "0 ~> result"}
  - {name: [URL, "url.{URL,parse}"], effect: parses, flows: "0 ~> result"}
  - {name: parseurl, effect: parses, flows: "0.url ~> result"}
  - {name: [decodeURI, decodeURIComponent, unescape, atob, querystring.unescape, he.decode, _.unescape], effect: decodes, flows: "0 ~> result"}

  # Paths
  - {name: "path.{join,resolve}", effect: normalizes, flows: "all ~> result"}
  - {name: ["path.normalize", "fs.{realpathSync,realpath}"], effect: normalizes, flows: "0 ~> result"}
  - {name: "path.{dirname,relative,parse}", flows: "all ~> result"}

  # Escapes
  - {name: ["path.{basename,extname}", sanitize-filename, filenamify, resolve-path], sanitizes: [path-traversal, archive-extraction]}
  - name: [escape-html, sanitize-html, xss, "{_,he,validator,html-escaper}.escape", lodash/escape, "{he,html-entities,ent}.encode", "*.*purify*.sanitize",
           "*.{escapeExpression,escapeHtml,escapeHTML}", serialize-javascript]
    effect: encodes
    sanitizes: [xss]
  - name: [encodeURIComponent, escape, "{qs,querystring,query-string}.{stringify,escape}"]
    effect: encodes
    sanitizes: [xss, ssrf, open-redirect, header-injection, path-traversal, command-injection]
  - {name: encodeURI, effect: encodes, sanitizes: [xss, header-injection]}
  - {name: JSON.stringify, effect: encodes, sanitizes: [code-injection, xss, header-injection, nosql-injection]}
  - {name: [shell-quote.quote, shell-escape, "shescape.{quote,escape}"], sanitizes: [command-injection]}
  - {name: ["{mysql,mysql2,sqlstring}.{escape,escapeId,format}", "*.{db,connection,pool,sequelize}.escape", "*.{escapeLiteral,escapeIdentifier,escapeId}", pg-format], sanitizes: [sql-injection]}
  - {name: [escape-string-regexp, "*.escapeRegExp", lodash/escapeRegExp, RegExp.escape], sanitizes: [regex-injection]}
  - {name: [mongo-sanitize], sanitizes: [nosql-injection]}

  # Tests
  - {name: ["Number.{isInteger,isFinite,isSafeInteger}", "validator.{isUUID,isInt,isNumeric,isAlphanumeric}", uuid.validate, "net.{isIP,isIPv4}", "*.ObjectId.isValid"], checks: all}

  # Results that hold none of their arguments' text
  - clean: true
    name:
      - "{Number,Boolean,parseInt,parseFloat,isNaN,BigInt,Date,Symbol,require,fetch,setTimeout,$}"
      - "{Math,Date,console,crypto,fs,child_process,axios,uuid,mime,mime-types,moment,os}.*"
      - "{Array.isArray,Buffer.byteLength,document.createElement,document.createTextNode}"
      - "*.{indexOf,lastIndexOf,includes,startsWith,endsWith,test,has,hasOwnProperty,charCodeAt,toFixed,getTime,toISOString,digest}"
      - "*.{findOne,findAll,findById,findByPk,findUnique,findFirst,findMany,findAndCountAll,findOrCreate,query}"
      - "*.{getElementById,querySelector,querySelectorAll,ObjectId}"
  - {name: "field.*.{length,byteLength,statusCode}", clean: true}
  # In options or a request's query, these are any text.
  - {name: "field.{result,*url,*uri,*location,parsed*,*file,*stat,*stats,*set,*map,req,request,ctx}.{size,protocol,port}", clean: true}
  # An upload's temporary path is the server's choice.
  - {name: [field.file.filepath, "field.*.tempFilePath"], clean: true}
