#!/usr/bin/env bash
# run_test.sh SOURCE: on a system that cannot supply what it needs, ./run says so and builds nothing.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND"; cat "$work/said"' ERR
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work"/{bin,checkout}
cp -r "$1"/{run,scripts} "$work/checkout"
for tool in bash dirname env grep sed; do
  ln -s "$(command -v "$tool")" "$work/bin"
done

# fake NAME SCRIPT
fake() {
  printf '#!/bin/sh\n%s\n' "$2" >"$work/bin/$1"
  chmod +x "$work/bin/$1"
}

# refuses WORDS ARGUMENT...
refuses() {
  local status=0
  PATH=$work/bin "$work/checkout/run" "${@:2}" 2>"$work/said" || status=$?
  ((status == 2))
  grep -qF "$1" "$work/said"
  [[ ! -e $work/checkout/build ]]
}

refuses "There is no apt here" server
refuses "The page for browsers cannot be built here" package windows

fake apt-get 'exit 0'
fake sudo 'exec "$@"'
fake dpkg-query 'case "$*" in *libwslay-dev) exit 1 ;; *) echo installed ;; esac'
fake apt-cache 'exit 100'
refuses "apt does not offer: libwslay-dev." build
grep -qF "The page for browsers cannot be built here" "$work/said"

# The page is built in the background, where sudo cannot ask for a password.
fake apt-get 'echo http://mirror.example/debian/'
fake dpkg-query 'case "$*" in *esbuild | *lld-19) exit 1 ;; *) echo installed ;; esac'
refuses "apt does not offer: esbuild lld-19." server
DISPLAY=:0 refuses "apt does not offer: esbuild lld-19."
