apiVersion: v1
kind: Service
metadata:
  name: orbcade
spec:
  type: LoadBalancer
  # Keeps players' addresses, without which the limits for one address would fall on everybody.
  externalTrafficPolicy: Local
  selector:
    app.kubernetes.io/name: orbcade
  ports:
    - { name: game, port: 7480, targetPort: game }
---
# The status page and API, for an Ingress.
apiVersion: v1
kind: Service
metadata:
  name: orbcade-http
spec:
  selector:
    app.kubernetes.io/name: orbcade
  ports:
    - { name: http, port: 80, targetPort: pages }
