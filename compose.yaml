# A lab on PostgreSQL. Put LAB_HOST and POSTGRES_PASSWORD in .env: see docs/hosting.md.
name: teacup

x-teacup: &teacup
  build: .
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    TEACUP_DATABASE_URL: postgresql://teacup@database/teacup
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    TEACUP_PUBLIC_URL: https://${LAB_HOST:?}
    TEACUP_PLAIN_HTTP: "1"
    # Docker's own networks. `web` publishes no port, so requests reach it through the proxy.
    TEACUP_TRUSTED_PROXY: 172.16.0.0/12 192.168.0.0/16
  volumes:
    - models:/data  # holds only the pretrained views' networks
  deploy:
    replicas: 2

services:
  web: *teacup

  worker:
    <<: *teacup
    command: [teacup, worker]
    healthcheck:
      disable: true

  database:
    image: postgres:17
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: teacup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=teacup]
      interval: 2s
      retries: 30

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    configs:
      - source: proxy
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  proxy:
    content: |
      ${LAB_HOST:?} {
        reverse_proxy {
          dynamic a web 8000
          lb_try_duration 5s
        }
      }

volumes:
  certificates:
  database:
  models:
