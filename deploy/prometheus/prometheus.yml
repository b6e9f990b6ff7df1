global:
  scrape_interval: 15s
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: orbcade
    static_configs:
      - targets: ["server:7481"]
