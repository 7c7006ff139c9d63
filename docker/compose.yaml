name: evenhand

x-evenhand: &evenhand
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  volumes:
    - data:/data
  environment:
    EVENHAND_PUBLIC_URL: ${EVENHAND_PUBLIC_URL:-http://localhost:8000}
    EVENHAND_DATABASE_URL: postgres://evenhand@postgres/evenhand
    EVENHAND_BROKER_URL: redis://redis:6379/0
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD}

services:
  web:
    <<: *evenhand
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  # Also runs the schedule, on Celery beat. It waits for web, which upgrades the database.
  worker:
    <<: *evenhand
    command: [worker]
    depends_on:
      web: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: evenhand
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, evenhand]
      interval: 5s

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
