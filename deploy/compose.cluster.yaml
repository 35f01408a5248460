# Replaces compose.yaml's Redis with a cluster of three primaries and three replicas.
# See docs/deployment.md.

x-node: &node
  image: redis:8.2.1
  restart: unless-stopped
  command: >-
    redis-server --cluster-enabled yes --appendonly yes --appendfsync always --save ""
    --maxmemory-policy noeviction

services:
  redis: # the node that the roles are told of
    <<: *node
    volumes: ["redis-1:/data"]
    networks: { default: { ipv4_address: 172.28.0.11 } }
    healthcheck:
      test: [CMD-SHELL, "redis-cli cluster info | grep -q cluster_state:ok"]
  redis-2:
    <<: *node
    volumes: ["redis-2:/data"]
    networks: { default: { ipv4_address: 172.28.0.12 } }
  redis-3:
    <<: *node
    volumes: ["redis-3:/data"]
    networks: { default: { ipv4_address: 172.28.0.13 } }
  redis-4:
    <<: *node
    volumes: ["redis-4:/data"]
    networks: { default: { ipv4_address: 172.28.0.14 } }
  redis-5:
    <<: *node
    volumes: ["redis-5:/data"]
    networks: { default: { ipv4_address: 172.28.0.15 } }
  redis-6:
    <<: *node
    volumes: ["redis-6:/data"]
    networks: { default: { ipv4_address: 172.28.0.16 } }

  redis-setup:
    image: redis:8.2.1
    restart: on-failure
    depends_on: [redis, redis-2, redis-3, redis-4, redis-5, redis-6]
    command:
      - sh
      - -c
      - >-
        redis-cli -h redis cluster info | grep -q cluster_slots_assigned:16384 ||
        redis-cli --cluster create 172.28.0.11:6379 172.28.0.12:6379 172.28.0.13:6379
        172.28.0.14:6379 172.28.0.15:6379 172.28.0.16:6379 --cluster-replicas 1 --cluster-yes

# The nodes know each other by address, so theirs must not change at a restart.
networks:
  default:
    ipam:
      config: [{ subnet: 172.28.0.0/16, ip_range: 172.28.1.0/24 }]

volumes:
  redis-1:
  redis-2:
  redis-3:
  redis-4:
  redis-5:
  redis-6:
