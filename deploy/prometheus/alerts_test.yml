# promtool test rules alerts_test.yml
rule_files:
  - alerts.yml
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="orbcade"}', values: "1x10 0x10" }
      - { series: orbcade_store_failures_total, values: "0x10 1+1x10" }
      - { series: 'orbcade_refusals_total{cause="server_full"}', values: "0x10 1+1x10" }
      - { series: 'orbcade_matches_ended_total{reason="error"}', values: "0x10 1x10" }
      - { series: 'orbcade_tick_lateness_seconds_bucket{le="0.05"}', values: "0+100x10 1000x10" }
      - { series: 'orbcade_tick_lateness_seconds_bucket{le="0.1"}', values: "0+100x21" }
      - { series: 'orbcade_tick_lateness_seconds_bucket{le="+Inf"}', values: "0+100x21" }
    promql_expr_test:
      - expr: count(ALERTS) or vector(0)
        eval_time: 9m
        exp_samples: [{ labels: "{}", value: 0 }]
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: "{}", value: 5 }]
