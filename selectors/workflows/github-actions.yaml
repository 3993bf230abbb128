languages: [github-actions]
selectors:
  - &injection
    id: actions.script-injection
    weakness: workflow-injection
    role: flaw
    risk: 90
    title: Outsider's text expanded into a script
    why: The expression is pasted into the script before it runs, so an issue title or a branch name becomes code.
    fix: Put the expression under `env`, and quote the variable in the script.
    trigger: >-
      \$\{\{(?:[^{}]*(?:\|\||&&))?\s*(?:(?i:toJSON)\()?github\.(?:head_ref|event\.(?:(?:issue|pull_request|discussion|comment|review|review_comment)\.(?:title|body)|pull_request\.head\.(?:ref|label|repo\.(?:default_branch|description|homepage))|(?:workflow_run\.)?(?:head_commit|commits\S*)\.(?:message|(?:author|committer)\.(?:name|email))|workflow_run\.(?:head_branch|display_title|pull_requests\S*\.head\.ref)|pages\S*\.page_name))\)?\s*(?:\|\|[^{}]*)?\}\}
    query: |
      ((block_mapping_pair key: (_) @key value: (_) @match) (#any-of? @key "run" "script" "inlineScript"))
    at_trigger: true
    requires: &privileged '^[^#\n]*\b(?:pull_request_target|issues|issue_comment|workflow_run|workflow_call|discussion(?:_comment)?|gollum|composite)\b(?:["\x27]?[:,\]]? *$|["\x27]?[,\]]|: *[{#])'
    examples:
      file: .github/workflows/ci.yml
      match:
        - |
          on: issues
          jobs:
            greet:
              steps:
                - run: |
                    echo "${{ github.event.issue.title }}"
      no_match:
        - |
          on: issues
          jobs:
            greet:
              steps:
                - run: echo "$TITLE" ${{ github.event.issue.number }}
                  env:
                    TITLE: ${{ github.event.issue.title }}

  - <<: *injection
    id: actions.unprivileged-script-injection
    risk: 60
    severity: P2
    why: >-
      The expression is pasted into the script before it runs. A fork's run has no secrets, but a merged commit's
      message, or a runner of your own, gives the attacker more.
    requires: null
    unless_file: *privileged
    examples:
      file: .github/workflows/ci.yml
      match: ["on: pull_request\njobs:\n  a:\n    steps:\n      - run: git checkout ${{ github.head_ref }}\n"]
      no_match: ["on: pull_request\nconcurrency:\n  group: ${{ github.head_ref }}\n"]

  - <<: *injection
    id: actions.hint.expression
    role: hint
    risk: 36
    title: Input or earlier output expanded into a script
    why: The expression is pasted into the script before it runs, so it is code if an outsider can shape it.
    trigger: '\$\{\{\s*(?:inputs\.|github\.event\.(?:inputs|client_payload)\.|(?:steps|needs)\.[\w-]+\.outputs\.|env\.)[^{}]*\}\}'
    examples:
      file: .github/workflows/ci.yml
      match: ["on: issues\njobs:\n  a:\n    steps:\n      - run: echo ${{ steps.parse.outputs.name }}\n"]
      no_match: ["on: issues\njobs:\n  a:\n    steps:\n      - run: echo ${{ github.sha }}\n"]

  - id: actions.fork-code-with-secrets
    weakness: workflow-injection
    role: flaw
    risk: 90
    cwe: CWE-829
    title: Fork's code run with the repository's token
    why: This trigger gives the job secrets and a token that can write, and the job then runs code from the pull request.
    fix: Use the `pull_request` trigger, or keep the fork's code in a job that has no secrets.
    regex: &fork '\bref: *["\x27]?(?:\$\{\{[^{}]*github\.(?:head_ref|event\.pull_request\.(?:head\.(?:sha|ref)|merge_commit_sha))|refs/pull/)|\bgh pr checkout\b'
    requires: '(?s)^[^#\n]*\bpull_request_target\b.*(?:\brun: .*\b(?:npm|yarn|pnpm|make|mvn|gradlew?|pip|tox|pytest|cargo|bundle|composer|go (?:test|run|generate))\b|\buses: \./)'
    # A maintainer has to approve the run first.
    unless_file: '^\s*environment:|\blabel(?:s|ed)?\b|author_association|head\.repo\.(?:full_name|fork)|\bgithub\.actor ==|user\.login ==|\.merged\b'
    examples:
      file: .github/workflows/ci.yml
      match:
        - |
          on: pull_request_target
          jobs:
            test:
              steps:
                - uses: actions/checkout@v4
                  with:
                    ref: ${{ github.event.pull_request.head.sha }}
                - run: npm install
      no_match:
        - "on: pull_request_target\njobs:\n  a:\n    steps:\n      - uses: actions/checkout@v4\n      - run: npm install\n"

  - id: actions.hint.fork-content
    weakness: workflow-injection
    role: hint
    risk: 56
    cwe: CWE-829
    title: Fork's code or artifact in a privileged job
    regex: [*fork, '\bworkflow_run\.head_(?:sha|branch)|download-artifact|>> *"?\$\{?GITHUB_(?:ENV|PATH)']
    requires: '\b(?:pull_request_target|workflow_run|issue_comment)\b'
    examples:
      file: .github/workflows/ci.yml
      match: ["on: issue_comment\njobs:\n  a:\n    steps:\n      - run: gh pr checkout 1\n"]
      no_match: ["on: push\njobs:\n  a:\n    steps:\n      - run: gh pr checkout 1\n"]

  - id: actions.unsafe-setting
    weakness: insecure-configuration
    role: flaw
    title: Workflow commands or all secrets opened up
    why: Any line that a step prints can then set variables for later steps, or every secret reaches one step.
    fix: Write to `$GITHUB_ENV`, and pass each secret by name.
    regex: '\bACTIONS_ALLOW_UNSECURE_COMMANDS: *["\x27]?true|\$\{\{\s*(?i:toJSON)\(secrets\)'
    examples:
      file: .github/workflows/ci.yml
      match: ["env:\n  ACTIONS_ALLOW_UNSECURE_COMMANDS: true\n"]
      no_match: ["env:\n  TOKEN: ${{ secrets.TOKEN }}\n"]
