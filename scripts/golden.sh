#!/usr/bin/env bash
# golden.sh GAME MODE SEATS: records the golden replay of a mode's newest rules version.
# One that exists is never replaced: it is the proof that old replays still verify.
set -euo pipefail
cd "$(dirname "$0")/.."
cli=build/bin/orbcade-cli
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

levels=$(seq -s, 4 -1 $((5 - $3)))
"$cli" selfplay --game "$1" --mode "$2" --levels "$levels" --seed 1 --max-ticks 14400 --out "$out"
version=$("$cli" replay info "$out"/*.orbreplay --json | jq .rules_version)
mkdir -p tests/data/golden
cp --no-clobber "$out"/*.orbreplay "tests/data/golden/$1-$2-v$version.orbreplay"
