# Redis, and workers that run this checkout's build. After `npm run setup` on Linux:
#   REDIS_PASSWORD=… docker compose up --scale worker=4
# Redis is published on loopback. For workers elsewhere, set REDIS_BIND to an address on a network that you trust.
services:
  redis:
    image: redis:7
    command:
      [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set a password of letters and digits}"]
    ports: ["${REDIS_BIND:-127.0.0.1}:6379:6379"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 1s

  worker:
    image: node:22
    working_dir: /proj
    command:
      - node
      - apps/bench/dist/cli.js
      - worker
      - --cluster=redis://:${REDIS_PASSWORD}@redis:6379
      - --threads=${WORKER_THREADS:-1}
    volumes: [".:/proj:ro", "models:/root/.cache"]
    depends_on:
      redis: { condition: service_healthy }
    restart: on-failure

volumes:
  models:
