# Copy to .github/workflows/amr.yml, and set the variable SCANNER_SOURCE to git+URL@COMMIT of amr.
name: amr
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: amr-${{ github.ref }}

jobs:
  scan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      # Before the checkout, so that nothing in it can steer pip.
      - name: Install amr
        env:
          SCANNER_SOURCE: ${{ vars.SCANNER_SOURCE }}
        run: pip install "$SCANNER_SOURCE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Keep the branch's last report
        if: github.event_name == 'push'
        uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/amr/report.json
          key: amr-${{ github.ref }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: amr-${{ github.ref }}-
      - name: Scan
        id: scan
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          mkdir -p "$RUNNER_TEMP/amr"
          report="$RUNNER_TEMP/amr/report.json"
          compare=()
          if [ -n "$BASE" ]; then
            compare=(--since "$BASE")
          elif [ -f "$report" ]; then
            compare=(--baseline "$report")
          fi
          amr scan . "${compare[@]}" --exit-zero --format json -o "$report"
          amr report "$report" --exit-zero --format sarif -o "$RUNNER_TEMP/amr/report.sarif"
          amr report "$report" --exit-zero --format markdown | head -c 1000000 >> "$GITHUB_STEP_SUMMARY"
          # GitHub closes the alerts that an upload lacks. With a baseline, a gap's findings are carried.
          echo "upload=$(jq '.coverage.complete or .baseline != null' "$report")" >> "$GITHUB_OUTPUT"
      - if: steps.scan.outputs.upload == 'true'
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/amr/report.sarif
      - name: Gate
        if: github.event_name == 'pull_request'
        run: amr report "$RUNNER_TEMP/amr/report.json"
