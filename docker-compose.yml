# docs/operations.md explains both ways to run this.
x-waggle: &waggle
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  depends_on:
    mongo: { condition: service_healthy }

x-environment: &environment
  WAGGLE_URL: ${WAGGLE_URL:-http://127.0.0.1:3000}
  WAGGLE_MONGO_URL: mongodb://waggle:${MONGO_PASSWORD:?set it in .env}@mongo/waggle?authSource=admin&replicaSet=waggle

services:
  waggle:
    <<: *waggle
    environment: *environment
    ports: ["${WAGGLE_BIND:-127.0.0.1}:3000:3000"]

  mongo:
    image: mongo:8.0
    restart: unless-stopped
    volumes: [mongo:/data/db]
    environment:
      # Without this, the image's MongoDB refuses to start on Linux 6.19 and later.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
      MONGO_INITDB_ROOT_USERNAME: waggle
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?set it in .env}
    # With passwords, even a replica set of one member needs a key file.
    entrypoint:
      - bash
      - -ec
      - |
        head -c 96 /dev/urandom | base64 | install -m 400 -o mongodb /dev/stdin /etc/mongo.key
        exec docker-entrypoint.sh mongod --replSet waggle --keyFile /etc/mongo.key --bind_ip_all \
          --setParameter transactionLifetimeLimitSeconds=10
    healthcheck:
      test:
        - CMD
        - mongosh
        - --quiet
        - --host=mongo
        - --eval
        - |
          db.getSiblingDB('admin').auth('waggle', process.env.MONGO_INITDB_ROOT_PASSWORD);
          if (!db.hello().setName) rs.initiate({ _id: 'waggle', members: [{ _id: 0, host: 'mongo' }] });
          quit(db.hello().isWritablePrimary ? 0 : 1);
      interval: 10s
      start_period: 60s

  node:
    <<: *waggle
    profiles: [cluster]
    deploy: { replicas: 2 }
    environment:
      <<: *environment
      WAGGLE_SMTP_URL: smtp://mail:1025
      # No port of a node is published, so only the proxy reaches it from outside.
      WAGGLE_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16

  proxy:
    image: nginx:1.28-alpine
    profiles: [cluster]
    restart: unless-stopped
    depends_on:
      node: { condition: service_healthy }
    ports: ["${WAGGLE_BIND:-127.0.0.1}:3000:80"]
    configs: [{ source: proxy, target: /etc/nginx/conf.d/default.conf }]

  mail:
    image: axllent/mailpit:v1.27
    profiles: [cluster]
    ports: ["127.0.0.1:8025:8025"]

configs:
  proxy:
    content: |
      upstream nodes { ip_hash; server node:3000; }
      map $$http_upgrade $$connection_upgrade { default upgrade; '' ''; }
      server {
        listen 80;
        location / {
          proxy_pass http://nodes;
          proxy_http_version 1.1;
          proxy_set_header Host $$http_host;
          proxy_set_header X-Forwarded-For $$remote_addr;
          proxy_set_header Upgrade $$http_upgrade;
          proxy_set_header Connection $$connection_upgrade;
          client_max_body_size 0;
          proxy_request_buffering off;
          proxy_buffering off;
          proxy_read_timeout 1h;
        }
      }

volumes:
  data:
  mongo:
