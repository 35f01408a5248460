apiVersion: apps/v1
kind: Deployment
metadata:
  name: newsline-web
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/component: web }
  template:
    metadata:
      labels: { app.kubernetes.io/component: web }
    spec:
      containers:
        - name: newsline
          image: newsline:0.1.0
          args: [serve, --host, 0.0.0.0]
          resources:
            requests: { cpu: 200m, memory: 256Mi }
            limits: { memory: 1Gi }
          env:
            - name: NEWSLINE_TOKEN
              valueFrom:
                secretKeyRef: { name: newsline-token, key: token }
          ports:
            - { name: http, containerPort: 8470 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          # Not /readyz: it fails while no worker runs, but timelines can still be read then.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
---
apiVersion: v1
kind: Service
metadata:
  name: newsline-web
spec:
  selector: { app.kubernetes.io/component: web }
  ports:
    - { name: http, port: 8470, targetPort: http }
