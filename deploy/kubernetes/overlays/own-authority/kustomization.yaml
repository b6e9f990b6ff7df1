# As external-database, where a private authority has signed the database's certificate: put that
# authority's root.crt beside this file.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orbcade
resources:
  - ../external-database
configMapGenerator:
  - name: orbcade
    behavior: merge
    literals:
      - PGSSLROOTCERT=/authority/root.crt
  - name: orbcade-authority
    files: [root.crt]
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: orbcade
      spec:
        template:
          spec:
            containers:
              - name: server
                volumeMounts:
                  - { name: authority, mountPath: /authority, readOnly: true }
            volumes:
              - name: authority
                configMap: { name: orbcade-authority }
