#!/usr/bin/env bash
# lan_test.sh PROGRAMS: a server with no settings, on a LAN of two network namespaces, is found
# from the other one and plays a match there.
set -euo pipefail
programs=$1
PATH=$PATH:/usr/sbin:/sbin

if [[ ${2:-} != inside ]]; then
  if ! unshare --map-root-user --net true 2>/dev/null; then
    echo "skipped: this user may not make network namespaces"
    exit 77
  fi
  exec unshare --map-root-user --net "$0" "$programs" inside
fi

home=$(mktemp -d)
unset ORBCADE_LAN_SEARCH XDG_DATA_HOME
coproc host { exec unshare --net bash -c 'echo made; read -r'; }
host_id=$!
trap 'kill "${server_id:-}" "$host_id" 2>/dev/null; wait; rm -rf "$home"' EXIT
read -r <&"${host[0]}"

ip link add player type veth peer name host netns "$host_id"
ip address add 192.168.77.2/24 dev player
ip link set player up
nsenter --net --target "$host_id" sh -c \
  'ip address add 192.168.77.1/24 dev host && ip link set host up && ip link set lo up'

exec {output}< <(HOME=$home exec nsenter --net --target "$host_id" "$programs/orbcade-server")
server_id=$!
read -r ready <&"$output"
key=${ready##*#}
invite=orbcade://192.168.77.1:7480#${key%% *}
echo "$ready"
[[ $ready == "ready game=0.0.0.0:7480 http=127.0.0.1:7481 invite=$invite web=http://192.168.77.1:7480" ]]

"$programs/orbcade-cli" lan --json | grep -F "\"invite\":\"$invite\""
"$programs/orbcade-cli" bot --json --server "$invite" --game blobs --against-bot 1 --max-ticks 30 |
  grep -F '"reason":"resigned"'
