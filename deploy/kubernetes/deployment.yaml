apiVersion: apps/v1
kind: Deployment
metadata:
  name: firn
  labels:
    app.kubernetes.io/name: firn
spec:
  replicas: 3
  minReadySeconds: 5
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: firn
  template:
    metadata:
      labels:
        app.kubernetes.io/name: firn
    spec:
      serviceAccountName: firn
      # The Service would otherwise add variables that start with FIRN_.
      enableServiceLinks: false
      # More than preStop and FIRN_DRAIN_TIMEOUT together.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: firn
      containers:
        - name: firn
          image: firn
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - configMapRef: {name: firn}
          env:
            - name: FIRN_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: firn, key: database-url}
            - name: FIRN_MASTER_KEY
              valueFrom:
                secretKeyRef: {name: firn, key: master-key}
            - name: FIRN_NEXT_MASTER_KEY
              valueFrom:
                secretKeyRef: {name: firn, key: next-master-key, optional: true}
            - name: FIRN_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: firn, key: admin-token}
          # Migrations run before firn answers.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # firn takes no connection after SIGTERM, so the Service must let go of the pod first.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            # Four runs into Iceberg, each of FIRN_RUN_MEMORY_MB and 400 MB more.
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        # Where DuckDB works and spills.
        - name: tmp
          emptyDir: {sizeLimit: 20Gi}
