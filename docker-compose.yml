# Reads its settings from a .env file beside it. See docs/hosting.md.
name: tablee

services:
  web:
    build: .
    command: ["tablee", "serve", "--host", "0.0.0.0", "--workers", "${TABLEE_WORKERS:-2}"]
    environment:
      SECRET_KEY: ${SECRET_KEY:?put a long random SECRET_KEY in .env}
      DATABASE_URL: postgresql://tablee@db/tablee
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
      # A proxy on the host reaches the container from one of Docker's own networks.
      TABLEE_PROXIES: ${TABLEE_PROXIES:-172.16.0.0/12,192.168.0.0/16}
      TABLEE_URL:
      TABLEE_HOSTS:
      TABLEE_HSTS_SECONDS:
      TABLEE_INVITE_ONLY:
      TABLEE_SMTP_URL:
      TABLEE_MAIL_FROM:
      TABLEE_NO_DISCORD:
      TABLEE_DISCORD_STAND_IN:
      TABLEE_RATE_FACTOR:
      TABLEE_POOL_SIZE:
      TABLEE_PDF_MEGABYTES:
      TABLEE_TIME_ZONE:
      TABLEE_MAX_TABLES:
      TABLEE_MAX_MEMBERS:
      TABLEE_MAX_CHARACTERS:
      TABLEE_MAX_PLAYER_CHARACTERS:
      TABLEE_MAX_TABLE_CHARACTERS:
      TABLEE_MAX_NPC_SHEETS:
      TABLEE_MAX_DEFINITIONS:
      TABLEE_MAX_VERSIONS:
      TABLEE_MAX_PAGES:
      TABLEE_MAX_DOSSIER_TEXT:
      TABLEE_MAX_PICTURES:
      TABLEE_MAX_PICTURE_MEGABYTES:
      TABLEE_MAX_STORED_MEGABYTES:
      TABLEE_MAX_UPLOAD_MEGABYTES:
      TABLEE_MAX_STREAMS:
      TABLEE_MAX_LINK_STREAMS:
    ports:
      - "127.0.0.1:${TABLEE_PORT:-8000}:8000"
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy
    init: true
    restart: unless-stopped

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that initialises the database listens on a socket only.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tablee"]
      interval: 5s
      retries: 20
    restart: unless-stopped

  # Only with `--profile https`. It gets a certificate for the domain of TABLEE_URL, and renews it.
  caddy:
    image: caddy:2
    profiles: ["https"]
    # Tablée allows a final slash in its address, with which Caddy would serve the home page alone.
    command: ["sh", "-c", 'TABLEE_URL="$${TABLEE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      TABLEE_URL:
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - web
    restart: unless-stopped

volumes:
  certificates:
  data:
  database:
