# For ambient credentials, bind your cloud's role to this. firn never calls Kubernetes itself.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: firn
automountServiceAccountToken: false
