# Two small nodes and a PostgreSQL of their own, with no backup. Make its password first:
#   echo "PGPASSWORD=$(openssl rand -hex 16)" > secrets.env
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orbcade
resources:
  - ../../base
  - postgres.yaml
configMapGenerator:
  - name: orbcade
    behavior: merge
    literals:
      - ORBCADE_DATABASE=postgresql://orbcade@postgres/orbcade
      - ORBCADE_PUBLIC_ADDRESS=localhost
      - ORBCADE_THREADS=1
secretGenerator:
  - name: orbcade
    envs: [secrets.env]
patches:
  - target: { kind: HorizontalPodAutoscaler }
    patch: |
      - { op: replace, path: /spec/minReplicas, value: 2 }
      - { op: replace, path: /spec/maxReplicas, value: 3 }
  - target: { kind: Deployment }
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources
        value:
          requests: { cpu: 250m, memory: 256Mi }
          limits: { memory: 256Mi }
  - target: { kind: Service, name: orbcade }
    patch: |
      - { op: replace, path: /spec/type, value: ClusterIP }
      - { op: remove, path: /spec/externalTrafficPolicy }
