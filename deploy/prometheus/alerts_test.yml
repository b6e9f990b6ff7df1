# promtool test rules alerts_test.yml
rule_files:
  - alerts.yml
tests:
  - name: each alert is quiet while all is well, and fires on its fault
    interval: 1m
    input_series:
      - { series: 'up{job="orbcade"}', values: "1x10 0x10" }
      - { series: orbcade_store_failures_total, values: "0x10 1+1x10" }
      - { series: 'orbcade_refusals_total{cause="server_full"}', values: "0x10 1+1x10" }
      - { series: 'orbcade_matches_ended_total{reason="error"}', values: "0x10 1x10" }
      - { series: 'orbcade_tick_lateness_seconds_bucket{le="0.05"}', values: "0+100x10 1000x10" }
      - { series: 'orbcade_tick_lateness_seconds_bucket{le="0.1"}', values: "0+100x21" }
      - { series: 'orbcade_tick_lateness_seconds_bucket{le="+Inf"}', values: "0+100x21" }
      - { series: 'orbcade_connections_refused_total{told="no"}', values: "0x10 1+1x10" }
      - { series: orbcade_cut_off, values: "0x10 1x10" }
      - { series: orbcade_backup_interval_seconds, values: "86400x21" }
      - { series: orbcade_backup_age_seconds, values: "90000x10 100000x10" }
      - { series: orbcade_leases_lost_total, values: "0x10 1+1x10" }
    promql_expr_test:
      - expr: count(ALERTS) or vector(0)
        eval_time: 9m
        exp_samples: [{ labels: "{}", value: 0 }]
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 20m
        exp_samples: [{ labels: "{}", value: 9 }]

  - name: a short restart of the database does not count as a node cut off or stalling
    interval: 15s
    input_series:
      - { series: orbcade_cut_off, values: "0x40 1 1 0x40" }
      - { series: orbcade_leases_lost_total, values: "0x42 1x40" }
    promql_expr_test:
      - expr: count(count_over_time(ALERTS{alertstate="firing"}[20m])) or vector(0)
        eval_time: 20m
        exp_samples: [{ labels: "{}", value: 0 }]
