# No probe: a worker retries during an outage, and exits by itself on a fatal error.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: newsline-worker
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/component: worker }
    spec:
      containers:
        - name: newsline
          image: newsline:0.1.0
          args: [worker]
          resources:
            requests: { cpu: "1", memory: 1536Mi }
            limits: { memory: 2Gi }
