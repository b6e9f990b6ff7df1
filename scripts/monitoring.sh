#!/usr/bin/env bash
# Tests the alert rules, and checks that they and the dashboard ask only for metrics that the built
# server gives.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:$PWD/build/prometheus/usr/bin

if ! command -v promtool >/dev/null; then
  # Unpacked rather than installed, which would start a Prometheus on this machine.
  mkdir -p build/prometheus
  package=$(apt-cache pkgnames promtool | grep -x promtool || echo prometheus)
  (cd build/prometheus && apt-get download -qq "$package" && dpkg -x ./*.deb .)
fi

work=$(mktemp -d)
exec {output}< <(exec build/bin/orbcade-server --listen 127.0.0.1:0 --http 127.0.0.1:0 \
  --data "$work/data" --log-level error)
server=$!
trap 'kill "$server"; wait "$server" || true; rm -rf "$work"' EXIT
read -r _ _ http _ <&"$output"
curl --silent --fail --noproxy '*' "http://${http#http=}/metrics" >"$work/metrics"

promtool check metrics <"$work/metrics"
promtool check config deploy/prometheus/prometheus.yml
promtool test rules deploy/prometheus/alerts_test.yml

# As recording rules, the dashboard's queries are parsed too.
jq '{groups: [{name: "dashboard", rules: [.panels[].targets[].expr]
     | to_entries | map({record: "query_\(.key)", expr: .value})}]}' \
  deploy/grafana/dashboards/orbcade.json >"$work/dashboard.yml"
promtool check rules "$work/dashboard.yml"

grep -ohE 'orbcade_\w+' deploy/prometheus/alerts.yml "$work/dashboard.yml" | while read -r name; do
  grep -qE "^${name}[ {]" "$work/metrics" || { echo "The server has no metric $name." && exit 1; }
done
