apiVersion: 1
providers:
  - name: Orbcade
    options:
      path: /etc/grafana/provisioning/dashboards
