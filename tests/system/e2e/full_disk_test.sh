#!/usr/bin/env bash
# full_disk_test.sh BIN: a server starts on a disk with no byte free, and makes room if it may.
set -euo pipefail
bin=$1
if [[ ${2:-} != inside ]]; then
  unshare --map-root-user --mount true 2>/dev/null || exit 77
  exec unshare --map-root-user --mount "$0" "$bin" inside
fi

work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; umount --lazy "$work/disk"; rm -rf "$work"' EXIT
mkdir "$work/disk"
mount -t tmpfs -o size=16m none "$work/disk"
data=$work/disk/data
mkfifo "$work/out"

start() {
  "$bin/orbcade-server" --listen 127.0.0.1:0 --http 127.0.0.1:0 --data "$data" --clock-speed 20 \
    "$@" >"$work/out" &
  server=$!
  read -r _ _ _ invite <"$work/out"
}
stop() {
  kill "$server"
  wait "$server"
  server=
}
play() {
  "$bin/orbcade-cli" bot --server "${invite#invite=}" --game ripple --against-bot 1 --max-ticks 30
}
fill() {
  head -c 16M /dev/zero >>"$work/disk/filler" 2>/dev/null || true
}

start
play
stop
mkdir "$data/replays/2026-01-01"
head -c 6M /dev/zero >"$data/replays/2026-01-01/old.orbreplay"

fill
start
play
stop
[[ -e $data/replays/2026-01-01/old.orbreplay ]]

fill
start --keep-replays-mb 1
play
stop
[[ ! -e $data/replays/2026-01-01 && -e $data/reserve ]]
