# No probe: a worker waits out an outage, and exits by itself when it cannot go on.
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
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 2Gi }
