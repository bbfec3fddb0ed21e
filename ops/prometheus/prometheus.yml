global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # Each replica directly: its totals cover its own workers only, and nginx hides /metrics.
  - job_name: wordboard
    static_configs:
      - targets: ["wordboard-1:8000", "wordboard-2:8000"]
