# docker compose up                         the server alone; its log has the invite
# docker compose --profile monitoring up    with Prometheus, and Grafana on localhost:3000
name: orbcade

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      ORBCADE_PUBLIC_ADDRESS: ${ORBCADE_PUBLIC_ADDRESS:-localhost}
      ORBCADE_HTTP: 0.0.0.0:7481
    ports:
      - "7480:7480"
      - "127.0.0.1:7481:7481"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    volumes:
      - ../deploy/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    restart: unless-stopped

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:11.1.0
    ports:
      - "127.0.0.1:3000:3000"
    volumes:
      - ../deploy/grafana:/etc/grafana/provisioning:ro
    restart: unless-stopped

volumes:
  data:
  metrics:
