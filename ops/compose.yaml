# GRAFANA_PASSWORD=... docker compose --file ops/compose.yaml up --build --detach
# To serve your own word lists, also set WORD_LISTS to the absolute path of their folder.
name: wordboard

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}  # it rotates; the default driver fills the disk

x-replica: &replica
  <<: *service
  build: {context: .., dockerfile: ops/Dockerfile}
  init: true
  read_only: true
  tmpfs: ["/tmp:size=16m,mode=1777"]
  environment:
    WORDBOARD_DICTIONARIES: ${WORD_LISTS:+/lists}
  volumes:
    # With no lists, any folder will do, since nothing reads it.
    - {type: bind, source: "${WORD_LISTS:-../dictionaries}", target: /lists, read_only: true, bind: {create_host_path: false}}
  # No `cpus`: a quota stops the whole container once searches have spent it, and moves with it.
  mem_limit: 2048m
  stop_grace_period: 70s

services:
  # Fixed addresses, which nginx.conf lists.
  wordboard-1:
    <<: *replica
    networks: {default: {ipv4_address: 172.30.77.11}}
  wordboard-2:
    <<: *replica
    networks: {default: {ipv4_address: 172.30.77.12}}

  nginx:
    <<: *service
    image: nginxinc/nginx-unprivileged:1.30-alpine
    depends_on: [wordboard-1, wordboard-2]
    ports: ["8080:8080"]
    volumes: ["./nginx/nginx.conf:/etc/nginx/nginx.conf:ro"]
    mem_limit: 512m
    stop_grace_period: 70s  # its image stops it gracefully, and a request may wait in a replica for 60

  prometheus:
    <<: *service
    image: prom/prometheus:v3.13.5
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    <<: *service
    image: grafana/grafana:13.3.2
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?Set GRAFANA_PASSWORD}
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/wordboard.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/wordboard.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/wordboard.json:ro

networks:
  default:
    ipam:
      config: [{subnet: 172.30.77.0/24, ip_range: 172.30.77.128/25}]

volumes:
  prometheus:
