# What a value must lack to be harmless for each class. docs/flow.md explains the notation.
languages: [python, javascript]
models:
  - {weakness: command-injection, needs: [[";", "|", "&", "$", "`"], ["'"]]}
  - {weakness: argument-injection, needs: [["!^-"], ["-"]]}
  - {weakness: code-injection, needs: [["("], ["^'", "'$", "[']"], ['^"', '"$', '["]'], ["'", '"', "\\"]]}
  - {weakness: [sql-injection, xpath-injection], needs: [["'"]]}
  - {weakness: nosql-injection, needs: [[object]]}
  - {weakness: ldap-injection, needs: [["(", ")", "*"]]}
  - {weakness: template-injection, needs: [["{", "<"]]}
  - {weakness: header-injection, needs: [["\n"]]}
  - {weakness: xss, needs: [["<"]]}
  - {weakness: [path-traversal, archive-extraction], needs: [[".."], ["../"], ["/"], ["."], [normalized]]}
  - {weakness: ssrf, position: host, needs: [["/", ".", ":"]]}
  - {weakness: open-redirect, position: host, needs: [["^/", "!^//", "!^/\\"], [host, "\\"], ["/", ":"]]}
  - {weakness: prototype-pollution, needs: [[=__proto__, =constructor], [=__proto__, =prototype], [__proto__, constructor], [proto]]}
  - {weakness: redos, library: true}
  - {weakness: regex-injection, needs: [["(", "*", "+"]]}

  - name:
      - "*{login_required,loginrequired,requires_login,requirelogin,require_login,loggedin,logged_in}*"
      - "*{auth_required,authrequired,requires_auth,require_auth,requireauth,requiresauth,ensureauth,checkauth}*"
      - "*{isauthenticated,ensureauthenticated,isauthorized,authguard,jwtguard,authmiddleware,withauth}*"
      - "*{permission_required,permissionrequired,require_permission,requirepermission,has_permission}*"
      - "*{admin_required,require_admin,requireadmin,isadmin,staff_member_required,roles_required,requirerole}*"
      - "*{jwt_required,token_required,verify_token,verifytoken,verifyjwt,requireuser,user_passes_test}*"
      - "get_{current,active,admin,verified,current_active}_*user"
      - "{auth,authenticate,authenticated,authorize,authorized,protect,Security}"
    login: true
