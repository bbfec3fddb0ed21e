apiVersion: 1
providers:
  - {name: wordboard, type: file, options: {path: /etc/grafana/dashboards}}
