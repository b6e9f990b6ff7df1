# As external-database, with your own certificate: put tls.crt and tls.key beside this file.
# Clients pin the public key, so renew with the same key.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orbcade
resources:
  - ../external-database
configMapGenerator:
  - name: orbcade
    behavior: merge
    literals:
      - ORBCADE_CERTIFICATE=/tls/tls.crt
      - ORBCADE_KEY=/tls/tls.key
secretGenerator:
  - name: orbcade-tls
    type: kubernetes.io/tls
    files: [tls.crt, tls.key]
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
                  - { name: tls, mountPath: /tls, readOnly: true }
            volumes:
              - name: tls
                secret: { secretName: orbcade-tls, defaultMode: 0440 }
