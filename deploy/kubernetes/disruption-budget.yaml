apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: firn
spec:
  maxUnavailable: 1
  # While Postgres is down no pod is ready, which must not hold up the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: firn
