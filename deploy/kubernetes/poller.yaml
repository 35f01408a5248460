# No probe: a poller retries during an outage, and exits by itself on a fatal error.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: newsline-poller
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/component: poller }
  template:
    metadata:
      labels: { app.kubernetes.io/component: poller }
    spec:
      containers:
        - name: newsline
          image: newsline:0.1.0
          args: [poll]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
