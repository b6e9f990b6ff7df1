apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: orbcade
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: orbcade }
  minReplicas: 3
  maxReplicas: 12
  metrics:
    # At half load, two nodes have room for the matches of a third.
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 50 }
  behavior:
    # Each node that leaves makes its players reconnect, so they leave seldom and one at a time.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - { type: Pods, value: 1, periodSeconds: 300 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orbcade
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: orbcade
