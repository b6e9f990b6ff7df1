# As external-database, for pods that have IPv6, alone or beside IPv4.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orbcade
resources:
  - ../external-database
configMapGenerator:
  - name: orbcade
    behavior: merge
    literals:
      - ORBCADE_PUBLIC_HTTP=[::]:7479
      - ORBCADE_LISTEN=[::]:7480
      - ORBCADE_HTTP=[::]:7481
      - ORBCADE_CLUSTER_LISTEN=[::]:7482
patches:
  - target: { kind: Service }
    patch: |
      - { op: add, path: /spec/ipFamilyPolicy, value: PreferDualStack }
