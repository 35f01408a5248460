# Newsline's roles, for an existing Kafka and Redis. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [web.yaml, worker.yaml, poller.yaml]
labels:
  - pairs: { app.kubernetes.io/name: newsline }
    includeSelectors: true
images:
  - name: newsline # add newName: the repository that you pushed the image to
    newTag: 0.1.0
configMapGenerator:
  - name: newsline-settings
    literals:
      - NEWSLINE_KAFKA=kafka:9092
      - NEWSLINE_KAFKA_REPLICAS=3
      - NEWSLINE_REDIS=redis://redis:6379/0 # or any node of a Redis Cluster
      - NEWSLINE_LOG_FORMAT=json
patches:
  - path: every-role.yaml
    target: { kind: Deployment }
