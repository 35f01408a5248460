# Newsline on one machine. See docs/deployment.md.
name: newsline

x-environment: &environment
  NEWSLINE_KAFKA: kafka:9092
  NEWSLINE_REDIS: redis://redis:6379/0
  NEWSLINE_NAMESPACE: ${NEWSLINE_NAMESPACE:-newsline}
  NEWSLINE_METHOD: ${NEWSLINE_METHOD:-default}
  NEWSLINE_RETENTION_DAYS: ${NEWSLINE_RETENTION_DAYS:-}
  NEWSLINE_TRIM_TOPICS: ${NEWSLINE_TRIM_TOPICS:-}
  NEWSLINE_SECRETS_KEY: ${NEWSLINE_SECRETS_KEY:-}
  NEWSLINE_LOG_FORMAT: ${NEWSLINE_LOG_FORMAT:-text}

x-role: &role
  image: newsline:0.1.0
  pull_policy: never  # built locally; an image of this name in a registry is not ours
  environment: *environment
  depends_on:
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }
  restart: unless-stopped
  init: true
  stop_grace_period: 20s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *role
    build: ..
    command: [serve, --host, 0.0.0.0]
    environment:
      <<: *environment
      NEWSLINE_TOKEN: ${NEWSLINE_TOKEN:?set it to a secret that clients must give}
      NEWSLINE_SMTP: ${NEWSLINE_SMTP:-}
      NEWSLINE_SMTP_FROM: ${NEWSLINE_SMTP_FROM:-}
      NEWSLINE_SMTP_USERNAME: ${NEWSLINE_SMTP_USERNAME:-}
      NEWSLINE_SMTP_PASSWORD: ${NEWSLINE_SMTP_PASSWORD:-}
      NEWSLINE_SMTP_TLS: ${NEWSLINE_SMTP_TLS:-}
    ports: ["127.0.0.1:${NEWSLINE_HTTP_PORT:-8470}:8470"]

  worker:
    <<: *role
    command: [worker]
    healthcheck: { disable: true }
    deploy:
      replicas: ${NEWSLINE_WORKERS:-1}

  poller:
    <<: *role
    command: [poll]
    healthcheck: { disable: true }

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    stop_grace_period: 60s
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # There is no replica, so flush every record to disk to survive a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
      KAFKA_OFFSETS_RETENTION_MINUTES: 5256000
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_HEAP_OPTS: -Xms128m -Xmx512m
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]
      interval: 30s
      timeout: 20s
      start_period: 90s

  redis:
    image: redis:8.2.1
    restart: unless-stopped
    volumes: ["redis:/data"]
    command: >-
      redis-server --appendonly yes --appendfsync always --save ""
      --maxmemory-policy noeviction
    healthcheck:
      # While it loads its data, Redis answers with an error, and redis-cli still exits with 0.
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s

volumes:
  kafka:
  redis:
