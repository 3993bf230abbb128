# Include this from .gitlab-ci.yml, and set the variable SCANNER_SOURCE to git+URL@COMMIT of amr.
.amr:
  stage: test
  image: python:3.14
  before_script:
    # From another folder, so that nothing in the checkout can steer pip.
    - (cd / && pip install --quiet "$SCANNER_SOURCE")

# GitLab wants its reports from a job that succeeded, so the gate is a job of its own.
amr-sast:
  extends: .amr
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"
  script:
    - amr scan . ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"} --exit-zero --format json -o amr.json
    - amr report amr.json --exit-zero --format gitlab -o gl-sast-report.json
  artifacts:
    access: developer
    paths: [amr.json]
    reports:
      sast: gl-sast-report.json

amr-gate:
  extends: .amr
  needs: [amr-sast]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_STRATEGY: none
  script:
    - amr report amr.json
