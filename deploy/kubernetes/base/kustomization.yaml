# The nodes of one arcade. An overlay adds the Secret "orbcade", and with it a database.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orbcade
resources:
  - namespace.yaml
  - deployment.yaml
  - services.yaml
  - scaling.yaml
  - network-policy.yaml
configMapGenerator:
  - name: orbcade
    literals:
      - ORBCADE_PUBLIC_HTTP=0.0.0.0:7479
      - ORBCADE_HTTP=0.0.0.0:7481
      - ORBCADE_CLUSTER_LISTEN=0.0.0.0:7482
      # These two follow the CPU request. Left alone, bots would count the machine's cores.
      - ORBCADE_THREADS=2
      - ORBCADE_BOT_THREADS=1
      - ORBCADE_ANNOUNCE=false
      # A pod's folder goes with it. Back up the database instead.
      - ORBCADE_BACKUP_EVERY=0
      - ORBCADE_LOG_FORMAT=json
