# Replicas of firn on one Postgres of yours. docs/install.md has the steps.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - account.yaml
  - deployment.yaml
  - disruption-budget.yaml
  - service.yaml
images:
  # Build it from the Dockerfile, and put its name here.
  - name: firn
    newName: registry.example.com/firn
    newTag: 0.1.0
configMapGenerator:
  # Settings that are not secret. A change to them rolls the pods.
  - name: firn
    literals:
      - FIRN_DRAIN_TIMEOUT=30s
      - FIRN_RUN_MEMORY_MB=500
