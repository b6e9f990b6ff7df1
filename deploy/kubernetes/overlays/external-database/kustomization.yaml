# Nodes that use a PostgreSQL of your own. Copy secrets.env.example to secrets.env first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orbcade
resources:
  - ../../base
images:
  - name: orbcade
    newName: registry.example.org/orbcade
configMapGenerator:
  - name: orbcade
    behavior: merge
    literals:
      - ORBCADE_PUBLIC_ADDRESS=arcade.example.org
      # True if your balancer sends the PROXY protocol.
      - ORBCADE_PROXY_PROTOCOL=false
secretGenerator:
  - name: orbcade
    envs: [secrets.env]
