#!/usr/bin/env bash
# Has a real API server judge each overlay of deploy/kubernetes, in a network namespace of its own.
# Then plants faults, each of which must be caught. No pod runs.
# It needs etcd, kube-apiserver and kubectl on PATH, and a built server.
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "$script")/.."
PATH=$PATH:/usr/sbin:/sbin

if [[ ${1:-} != inside ]]; then
  for program in etcd kube-apiserver kubectl jq openssl ip build/bin/orbcade-server; do
    command -v "$program" >/dev/null || { echo "$program is missing." >&2 && exit 2; }
  done
  exec unshare --map-root-user --net "$script" inside
fi

work=$(mktemp -d)
servers=()
trap 'kill -KILL "${servers[@]}"; wait 2>/dev/null; rm -rf "$work"' EXIT
export KUBECONFIG=$work/kubeconfig KUBECACHEDIR=$work/cache no_proxy=127.0.0.1

start_api_server() {
  local token clients=http://127.0.0.1:2379 peers=http://127.0.0.1:2380
  ip link set lo up
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >"$work/tokens"
  openssl genrsa -out "$work/accounts.key" 2>/dev/null
  etcd --data-dir "$work/etcd" --listen-client-urls $clients --advertise-client-urls $clients \
    --listen-peer-urls $peers --initial-advertise-peer-urls $peers \
    --initial-cluster default=$peers &>"$work/log" &
  servers+=($!)
  kube-apiserver --etcd-servers=$clients --bind-address=127.0.0.1 --advertise-address=127.0.0.1 \
    --endpoint-reconciler-type=none --cert-dir="$work" --service-cluster-ip-range=10.0.0.0/24 \
    --service-account-{,signing-}key-file="$work/accounts.key" \
    --service-account-issuer=https://issuer.invalid --authorization-mode=RBAC \
    --token-auth-file="$work/tokens" &>>"$work/log" &
  servers+=($!)
  kube=(kubectl --server=https://127.0.0.1:6443 --certificate-authority="$work/apiserver.crt"
    --token="$token" --warnings-as-errors)
  for _ in {1..120}; do
    "${kube[@]}" get --raw /readyz &>/dev/null && return
    sleep 1
  done
  tail "$work/log" >&2
  return 2
}

# What a host supplies.
add_secrets() {
  cp "$1"/external-database/secrets.env{.example,}
  echo "PGPASSWORD=$(openssl rand -hex 16)" >"$1/trial/secrets.env"
  openssl req -x509 -newkey ed25519 -noenc -subj /CN=arcade.example.org \
    -keyout "$1/own-certificate/tls.key" -out "$1/own-certificate/tls.crt" 2>/dev/null
  cp "$1/own-certificate/tls.crt" "$1/own-authority/root.crt"
}

# Prints what is wrong with a file of manifests.
faults_in() {
  local help variable flag
  if ! "${kube[@]}" apply --dry-run=server -o json -f "$1" >"$work/objects" 2>"$work/errors"; then
    echo "refused: $(<"$work/errors")"
    return
  fi
  jq -r -f scripts/kubernetes_references.jq "$work/objects" || echo "jq failed"
  help=$(build/bin/orbcade-server --help)
  grep -oE 'ORBCADE_\w+' "$1" | while read -r variable; do
    flag=$(tr 'A-Z_' 'a-z-' <<<"${variable#ORBCADE_}")
    [[ $help == *" --$flag "* ]] || echo "the server has no setting $variable"
  done
}

# plant EDIT COMPLAINT: the trial overlay, edited by sed, must draw that complaint.
plant() {
  sed "$1" "$work/trial.yaml" >"$work/planted.yaml"
  if [[ $(faults_in "$work/planted.yaml") == *"$2"* ]]; then
    echo "caught: $2"
  else
    echo "NOT caught: $1" && status=1
  fi
}

start_api_server
cp -r deploy/kubernetes "$work/manifests"
add_secrets "$work/manifests/overlays"
"${kube[@]}" apply -f deploy/kubernetes/base/namespace.yaml >/dev/null

status=0
for overlay in "$work"/manifests/overlays/*; do
  name=$(basename "$overlay")
  kubectl kustomize "$overlay" >"$work/$name.yaml"
  faults=$(faults_in "$work/$name.yaml")
  echo "$name: ${faults:-accepted}"
  [[ -z $faults ]] || status=1
done

plant 's/readinessProbe:/readynessProbe:/' 'unknown field'
plant 's/runAsNonRoot: true/runAsNonRoot: false/' 'violate PodSecurity'
plant 's/targetPort: game/targetPort: play/' 'Service orbcade: no container has the port play'
plant 's/^\( *\)port: http/\1port: web/' 'Deployment orbcade: no container has the port web'
plant 's/- port: game/- port: play/' 'NetworkPolicy orbcade: no container has the port play'
plant '/^  selector:/{n;s/name: orbcade/name: arcade/}' 'Service orbcade: no pod has the labels'
plant '/secretRef:/{n;s/name: .*/name: lost/}' 'there is no Secret lost'
plant 's/key: PGPASSWORD/key: lost/' 'with the key lost'
plant '/scaleTargetRef:/,/name:/s/name: .*/name: lost/' 'there is no Deployment lost'
plant 's/ORBCADE_THREADS/ORBCADE_CORES/' 'the server has no setting ORBCADE_CORES'
exit $status
