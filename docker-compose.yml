# `docker compose up --build`, then open http://127.0.0.1:7480.
# There is no TLS here, so the ports are published on loopback only; see docs/hosting.md.
name: ginrummy

x-ginrummy: &ginrummy
  build: .
  user: ginrummy
  init: true
  restart: unless-stopped
  volumes: ["secrets:/secrets:ro", "archive:/archive"]

x-secrets: &secrets
  GINRUMMY_SECRET_FILE: /secrets/shared
  GINRUMMY_STORE_FILE: /secrets/store

# Giving an age turns the archive on. For a bucket, put its URL and its keys here.
x-archive: &archive
  GINRUMMY_ARCHIVE: ${GINRUMMY_ARCHIVE_AFTER:+/archive}
  GINRUMMY_ARCHIVE_AFTER: ${GINRUMMY_ARCHIVE_AFTER:-}

x-club: &club
  GINRUMMY_INVITE_ONLY: ${GINRUMMY_INVITE_ONLY:-false}
  GINRUMMY_MEMBERS_ONLY: ${GINRUMMY_MEMBERS_ONLY:-false}

x-checks: &checks
  interval: 10s
  timeout: 15s
  retries: 3
  start_period: 30s

services:
  # Makes the secrets on the first start, and leaves them alone afterwards.
  secrets:
    <<: *ginrummy
    restart: "no"
    volumes: ["secrets:/secrets"]
    command:
      - sh
      - -ec
      - |
        random() { python -c 'import secrets; print(secrets.token_hex(32))'; }
        for name in shared password; do [ -s /secrets/$$name ] || random > /secrets/$$name; done
        echo "requirepass $$(cat /secrets/password)" > /secrets/redis.conf
        echo "redis://:$$(cat /secrets/password)@redis:6379" > /secrets/store

  redis:
    image: redis:8.8.4-alpine
    user: redis
    restart: unless-stopped
    command:
      [redis-server, /secrets/redis.conf, --port, "6379", --dir, /data, --appendonly, "yes",
       --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes: ["games:/data", "secrets:/secrets:ro"]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/password) redis-cli -p 6379 ping | grep PONG"]
    depends_on:
      secrets: {condition: service_completed_successfully}

  engine:
    <<: *ginrummy
    command: [ginrummy, serve, engine, --listen, "0.0.0.0:7471", --plaintext]
    environment:
      <<: [*secrets, *archive, *club]
    ports: ["${GINRUMMY_BIND:-127.0.0.1}:7471:7471"]
    healthcheck:
      <<: *checks
      test: [CMD, ginrummy, admin, health, "127.0.0.1:7471"]
    depends_on:
      redis: {condition: service_healthy}

  matchmaker:
    <<: *ginrummy
    command: [ginrummy, serve, matchmaker, --listen, "0.0.0.0:7470", --plaintext]
    environment:
      <<: [*secrets, *archive, *club]
      GINRUMMY_ENGINE: engine:7471
      GINRUMMY_ADVERTISE: ${GINRUMMY_HOST:-127.0.0.1}:7471
      GINRUMMY_PUBLIC_URL: &public-url http://${GINRUMMY_HOST:-127.0.0.1}:7480
    ports: ["${GINRUMMY_BIND:-127.0.0.1}:7470:7470"]
    healthcheck:
      <<: *checks
      test: [CMD, ginrummy, admin, health, "127.0.0.1:7470"]
    depends_on:
      engine: {condition: service_healthy}

  bots:
    <<: *ginrummy
    command: [ginrummy, serve, bots, --metrics, "127.0.0.1:7472"]
    environment:
      GINRUMMY_SECRET_FILE: /secrets/shared
      GINRUMMY_SERVER: matchmaker:7470
      GINRUMMY_ENGINE: engine:7471
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:7472')"]
    depends_on:
      matchmaker: {condition: service_healthy}

  gateway:
    <<: *ginrummy
    command: [ginrummy, serve, gateway, --listen, "0.0.0.0:7480", --plaintext]
    environment:
      GINRUMMY_SECRET_FILE: /secrets/shared
      GINRUMMY_SERVER: matchmaker:7470
      GINRUMMY_ENGINE: engine:7471
      GINRUMMY_PUBLIC_URL: *public-url
    ports: ["${GINRUMMY_BIND:-127.0.0.1}:7480:7480"]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:7480')"]
    depends_on:
      matchmaker: {condition: service_healthy}

  # Not started by `up`: docker compose run --rm admin backup /backups/NAME
  admin:
    <<: *ginrummy
    restart: "no"
    profiles: [admin]
    entrypoint: [ginrummy, admin]
    command: [--help]
    environment:
      <<: [*secrets, *archive]
    volumes: ["secrets:/secrets:ro", "archive:/archive", "backups:/backups"]
    working_dir: /backups
    depends_on:
      redis: {condition: service_healthy}

volumes:
  archive:
  backups:
  games:
  secrets:
