apiVersion: v1
kind: Service
metadata:
  name: firn
  labels:
    app.kubernetes.io/name: firn
spec:
  selector:
    app.kubernetes.io/name: firn
  ports:
    - name: http
      port: 8080
      targetPort: http
