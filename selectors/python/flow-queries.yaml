languages: [python]
selectors:
  - id: py.sql.query
    weakness: sql-injection
    role: sink
    risk: 75
    sinks:
      - call: ["*.{execute,executemany,executescript,exec_driver_sql,execute_sql,mogrify}", "*.*conn*.{fetch,fetchrow,fetchval}", "frappe.db.sql"]
        value: 0|sql|query|statement
        shape: built
      - call: ["*.*cursor*.{execute,executemany,executescript}", "*.{connect(),cur}.{execute,executemany,executescript}"]
        value: 0|sql|query
        shape: text
      - call: ["sqlalchemy.{text,literal_column}", "sqlalchemy.sql.{text,literal_column}", "sqlalchemy.sql.expression.text", "*.db.text",
               "*.objects.raw", "django.db.models.expressions.RawSQL", "pandas.{read_sql,read_sql_query}", "psycopg2.sql.SQL", "psycopg.sql.SQL", "duckdb.{sql,query}"]
        value: 0|sql|text
        shape: text
      - {call: "*.extra", value: [where, select, tables]}
    examples:
      match:
        - "import flask\ndef find(db):\n    db.execute(f\"select * from users where name = '{flask.request.args['n']}'\")"
        - "import flask, sqlite3\nsqlite3.connect('a.db').cursor().execute(flask.request.form['sql'])"
        - "import flask\nfrom sqlalchemy import text\ntext('order by ' + flask.request.args['by'])"
        - "import flask, sqlalchemy as sa\nsa.select(User).where(sa.or_(sa.text('name = ' + flask.request.args['n'])))"
      no_match:
        - "import flask\ndef find(db):\n    db.execute('select * from users where name = ?', (flask.request.args['n'],))"
        - "import flask\ndef find(db):\n    db.execute('select * from users limit %d' % int(flask.request.args['n']))"
        - "import flask\ndef find(db, query):\n    db.execute(query.where(User.name.ilike(f\"%{flask.request.args['n']}%\")))"
        - "import flask, sqlalchemy as sa\ndef add(db):\n    db.execute(sa.insert(Tag).values(name='tag:' + flask.request.args['n']))"

  - id: py.sql.built
    weakness: sql-injection
    role: sink
    risk: 62
    in_tests: false
    sinks:
      - builds: '(?is)^\W*(?:select\b.*\bfrom\b|insert\s+into\b|update\b.*\bset\b|delete\s+from\b).*\{\}|\b(?:where|and|or) [\w.`"]+ ?(?:=|like) ?''%?\{\}|(?-i:\b(?:ORDER BY|GROUP BY|LIMIT|OFFSET)) \{\}'
        trigger: '(?i)["''`]\s*(?:select [^\n]* from |insert into |update [\w.{}$]+ set |delete from )|\b(?:where|and|or) [\w.`"]+ ?(?:=|like) ?''%?(?:%s|\$?\{|" ?\+)|(?-i:\b(?:ORDER BY|GROUP BY|LIMIT|OFFSET)) (?:\$?\{|["''] ?\+)'
        library: never
    examples:
      match: ["import flask\nrun(f\"select * from users where name = '{flask.request.args['n']}'\")"]
      no_match: ["import flask\nrun(f\"select * from users where id = {int(flask.request.args['n'])}\")"]

  - id: py.nosql.query
    weakness: nosql-injection
    role: sink
    risk: 45
    requires: '(?i)mongo|motor'
    sinks:
      - call: "*.{find,find_one,find_one_and_update,delete_one,delete_many,update_one,update_many,count_documents}"
        value: 0|filter
        shape: object
        library: never
    examples:
      match: ["import flask, pymongo\ndef find(db):\n    db.users.find_one({'name': flask.request.json['name']})"]
      no_match: ["import flask, pymongo\ndef find(db):\n    db.users.find_one({'name': str(flask.request.json['name'])})"]

  - id: py.ldap.filter
    weakness: ldap-injection
    role: sink
    risk: 70
    requires: '(?i)ldap'
    sinks:
      - {call: "*.{search_s,search_st,search_ext,search_ext_s}", value: 2|filterstr}
      - {call: ["ldap3.Connection().search", "*.*conn*.search"], value: 1|search_filter}
    examples:
      match: ["import flask, ldap3\nldap3.Connection('h').search('o=a', f\"(uid={flask.request.args['u']})\")"]
      no_match:
        - "import flask, ldap3\nfrom ldap3.utils.conv import escape_filter_chars as clean\nldap3.Connection('h').search('o=a', f\"(uid={clean(flask.request.args['u'])})\")"

  - id: py.xpath.query
    weakness: xpath-injection
    role: sink
    risk: 50
    sinks:
      - {call: ["*.xpath", "lxml.etree.{XPath,ETXPath}", "elementpath.Selector"], value: 0, library: never}
      - {call: "elementpath.{select,iter_select}", value: 1|path, library: never}
    examples:
      match: ["import flask\ndef find(root):\n    root.xpath(f\"//user[@id='{flask.request.args['id']}']\")"]
      no_match: ["import flask\ndef find(root):\n    root.xpath('//user[@id=$id]', id=flask.request.args['id'])"]
