#!/usr/bin/env bash
# Imports a JSON report into DefectDojo: defectdojo.sh REPORT.json PRODUCT [ENGAGEMENT]
set -euo pipefail
report=${1:?name a JSON report}
product=${2:?name the product}
: "${DEFECTDOJO_URL:?}" "${DEFECTDOJO_TOKEN:?}"

sarif=$(mktemp)
trap 'rm -f "$sarif"' EXIT
amr report "$report" --exit-zero --format sarif -o "$sarif"

# DefectDojo resolves the findings that an import lacks. That is right only if none is missing by a gap or a cut.
whole=$(jq '.coverage.complete or .baseline != null' "$report")
close=$(jq --argjson whole "$whole" --slurpfile report "$report" \
    '$whole and (.runs[0].results | length) >= ($report[0] | (.findings + .chains) | length)' "$sarif")

# The token goes in by stdin, where `ps` cannot show it.
curl --fail-with-body --silent --show-error --header @- \
    --form-string scan_type=SARIF \
    --form-string "product_type_name=${DEFECTDOJO_PRODUCT_TYPE:-Research and Development}" \
    --form-string "product_name=$product" \
    --form-string "engagement_name=${3:-amr}" \
    --form-string auto_create_context=true \
    --form-string "close_old_findings=$close" \
    --form "file=@$sarif;filename=amr.sarif" \
    "${DEFECTDOJO_URL%/}/api/v2/reimport-scan/" <<< "Authorization: Token $DEFECTDOJO_TOKEN"
