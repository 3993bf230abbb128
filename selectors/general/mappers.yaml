languages: [text]
selectors:
  - id: xml.hint.sql-splice
    weakness: sql-injection
    role: hint
    risk: 62
    title: Value spliced into a MyBatis query
    fix: Use `#{...}`, which binds the value, and choose identifiers from a fixed list.
    paths: '\.xml$'
    trigger: '<mapper\s+namespace'
    regex: '\$\{[\w.]+\}'
    examples:
      file: NoteMapper.xml
      match: ['<mapper namespace="notes"><select>SELECT a FROM t ORDER BY ${column}</select></mapper>']
      no_match: ['<project><version>${revision}</version></project>']
