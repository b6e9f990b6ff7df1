#!/usr/bin/env bash
# Part of scripts/check_packages.sh: the installed game plays the installed bot on the installed
# server. Unless it is "unpacked", the desktop knows what to open with the game.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
HOME=$(mktemp -d)
cd "$HOME"
export HOME SDL_AUDIODRIVER=dummy ORBCADE_LAN_SEARCH=127.0.0.1

exec {screen}< <(Xvfb -displayfd 1 -noreset -screen 0 640x480x24 2>xvfb.log)
read -r -t 60 number <&"$screen"
export DISPLAY=:$number
exec {log}< <(orbcade-server --listen 127.0.0.1:0 --http 127.0.0.1:0 --data data 2>&1)

# Waits for a line of the server's that matches, and leaves it in $line.
hear() {
  while read -r -t 60 line <&"$log"; do
    [[ ! $line =~ $1 ]] || return 0
  done
  return 1
}
hear '^ready '
read -r invite _ <<<"${line##*invite=}"

orbcade "$invite" --play blobs --name Ada --window 640x480 &>game.log &
game=$!
timeout 120 orbcade-cli bot --server "$invite" --game blobs --max-ticks 180 --json | grep '"Ada"'
kill "$game"
wait "$game" || true
orbcade-cli replay verify data/replays
[[ ${1:-} != unpacked ]] || exit 0

echo 11000000 >mine.lvl
cp data/replays/*/*.orbreplay no-extension
for file in data/replays/*/*.orbreplay no-extension mine.lvl; do
  type=$(gio info -a standard::content-type "$file" | sed -n 's/.*content-type: //p')
  gio mime "$type" | grep '^Default .*: orbcade.desktop'
done

hear 'match ended'
gio open "$invite" &>game.log
hear 'logged in'
echo "An invite opens the game: $line"
