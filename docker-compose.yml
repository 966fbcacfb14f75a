# The API, workers, PostgreSQL and an S3-compatible store. docs/deployment.md says how to run it.
name: conceptree

x-conceptree: &conceptree
  build:
    context: .
    args: [HTTPS_PROXY, HTTP_PROXY, NO_PROXY, https_proxy, http_proxy, no_proxy]
  # So that any other setting, such as CONCEPTREE_MAX_VIDEO_BYTES, can be put there.
  env_file: [{ path: .env, required: false }]
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # `models` caches the downloaded encoders. `checkpoints` holds those that you trained.
  volumes: ["models:/models", "checkpoints:/data/checkpoints"]
  depends_on:
    database: { condition: service_healthy }
    storage: { condition: service_healthy }

x-environment: &environment
  CONCEPTREE_DATABASE_URL: postgresql://conceptree:${DATABASE_PASSWORD:?Set it in .env}@database/conceptree
  CONCEPTREE_STORAGE_URL: s3://conceptree
  AWS_ENDPOINT_URL: http://storage:8333
  AWS_ACCESS_KEY_ID: conceptree
  AWS_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?Set it in .env}
  AWS_DEFAULT_REGION: us-east-1
  CONCEPTREE_WEBHOOK_HOSTS: ${CONCEPTREE_WEBHOOK_HOSTS:-}
  CONCEPTREE_WEBHOOK_SECRET: ${CONCEPTREE_WEBHOOK_SECRET:-}
  CONCEPTREE_RETENTION_DAYS: ${CONCEPTREE_RETENTION_DAYS:-}
  CONCEPTREE_LLM_URL: ${CONCEPTREE_LLM_URL:-}
  CONCEPTREE_LLM_MODEL: ${CONCEPTREE_LLM_MODEL:-}
  CONCEPTREE_LLM_KEY: ${CONCEPTREE_LLM_KEY:-}
  CONCEPTREE_LLM_TIMEOUT_SECONDS: ${CONCEPTREE_LLM_TIMEOUT_SECONDS:-}
  # For downloading models. A name without a value is passed on only if it is set.
  HF_ENDPOINT:
  HTTPS_PROXY:
  HTTP_PROXY:
  https_proxy:
  http_proxy:
  NO_PROXY: &direct storage,database,localhost,127.0.0.1,${NO_PROXY:-${no_proxy:-}}
  no_proxy: *direct

x-worker: &worker
  <<: *conceptree
  command: [worker]
  extra_hosts: ["host.docker.internal:host-gateway"] # for a language server on this machine
  environment: *environment
  healthcheck:
    # A worker touches this file with each heartbeat that reaches the database.
    test: ["CMD-SHELL", "find /data/heartbeat -mmin -1 | grep -q ."]
    interval: 15s
    start_period: 60s

services:
  api:
    <<: *conceptree
    command: [serve, --host, 0.0.0.0, --no-worker]
    environment:
      <<: *environment
      CONCEPTREE_API_KEYS: ${CONCEPTREE_API_KEYS:?Set it to owner:secret in .env}
      CONCEPTREE_ALLOWED_HOSTS: ${CONCEPTREE_ALLOWED_HOSTS:-}
      CONCEPTREE_OPERATORS: ${CONCEPTREE_OPERATORS:-}
    ports: ["${ADDRESS:-127.0.0.1}:${PORT:-8000}:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz", timeout=8)
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *worker
    deploy:
      replicas: ${WORKERS:-2}

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    environment:
      <<: *environment
      CONCEPTREE_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  database:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: conceptree
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, conceptree]
      interval: 5s
      start_period: 30s

  storage:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command:
      - server
      - -s3
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
      - -volume.max=0
      - -master.volumeSizeLimitMB=1024
      - -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: conceptree
      AWS_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?Set it in .env}
    volumes: ["storage:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s

volumes:
  database:
  storage:
  models:
  checkpoints:
