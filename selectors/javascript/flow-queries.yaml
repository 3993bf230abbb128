languages: [javascript]
selectors:
  - id: js.sql.query
    weakness: sql-injection
    role: sink
    risk: 70
    sinks:
      - call: ["*.{query,execute,raw,whereRaw,orderByRaw,havingRaw,joinRaw,literal,unsafe,andWhere,orWhere}", "*.*db.{run,all,get,each,exec,prepare,any,one,none,many}"]
        value: 0
        shape: built
        unless: {0: '^\{'}
      - call: ["*.{$queryRawUnsafe,$executeRawUnsafe}", "*.{db,connection,conn,pool,sequelize,knex}.{query,raw}", "{mysql,mysql2,pg}.**.query"]
        value: 0
        shape: text
    examples:
      match: ["app.get('/', (req) => db.query(`select * from users where name = '${req.query.name}'`))"]
      no_match:
        - "app.get('/', (req) => db.query('select * from users where name = $1', [req.query.name]))"
        - "app.get('/', (req) => db.query(sql`select * from users where name = ${req.query.name}`))"

  - id: js.sql.built
    weakness: sql-injection
    role: sink
    risk: 62
    in_tests: false
    sinks:
      - builds: '(?is)^\W*(?:select\b.*\bfrom\b|insert\s+into\b|update\b.*\bset\b|delete\s+from\b).*\{\}|\b(?:where|and|or) [\w.`"]+ ?(?:=|like) ?''%?\{\}|(?-i:\b(?:ORDER BY|GROUP BY|LIMIT|OFFSET)) \{\}'
        trigger: '(?i)["''`]\s*(?:select [^\n]* from |insert into |update [\w.{}$]+ set |delete from )|\b(?:where|and|or) [\w.`"]+ ?(?:=|like) ?''%?(?:%s|\$?\{|" ?\+)|(?-i:\b(?:ORDER BY|GROUP BY|LIMIT|OFFSET)) (?:\$?\{|["''] ?\+)'
        library: never
    examples:
      match: ["app.get('/', (req) => run(`select * from users where name = '${req.query.n}'`))"]
      no_match: ["app.get('/', (req) => run(`select * from users where id = ${Number(req.query.n)}`))"]

  - id: js.nosql.query
    weakness: nosql-injection
    role: sink
    risk: 45
    sinks:
      - call: &queries "*.{findOne,findOneAndUpdate,findOneAndDelete,updateOne,updateMany,deleteOne,deleteMany,countDocuments}"
        value: 0
        shape: object
        library: never
        unless: {0: '\b(?:where|attributes|include)=|^function$'}
      - {call: ["*.{collection(),*Collection,*Model}.{find,update,remove}"], value: 0, shape: object, library: never, unless: {0: '\bwhere=|^function$'}}
      - {call: [*queries, "*.{find,update}"], value: 0.$where, when: {0: '\$where='}, trigger: '\$where\b'}
    examples:
      match:
        - "app.post('/', (req) => users.findOne({ name: req.body.name, password: req.body.password }))"
        - "app.get('/', (req) => orders.find({ $where: `this.id == ${req.query.id}` }))"
      no_match:
        - "app.post('/', (req) => users.findOne({ name: String(req.body.name) }))"
        - "app.post('/', (req) => User.findOne({ where: { name: req.body.name } }))"

  - id: js.ldap.filter
    weakness: ldap-injection
    role: sink
    risk: 65
    requires: '(?i)ldap'
    sinks:
      - {call: "*.search", value: 1.filter, shape: built}
    examples:
      match: ["const ldap = require('ldapjs')\napp.get('/', (req) => client.search('o=a', { filter: `(uid=${req.query.u})` }))"]
      no_match: ["const ldap = require('ldapjs')\napp.get('/', (req) => client.search('o=a', { filter: '(uid=*)' }))"]

  - id: js.xpath.query
    weakness: xpath-injection
    role: sink
    risk: 50
    sinks:
      - {call: ["xpath.{select,select1,evaluate,parse}", document.evaluate], value: 0, library: never}
    examples:
      match: ["const xpath = require('xpath')\napp.get('/', (req) => xpath.select(`//user[@id='${req.query.id}']`, doc))"]
      no_match: ["const xpath = require('xpath')\nxpath.select('//user', doc)"]
