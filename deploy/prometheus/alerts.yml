groups:
  - name: orbcade
    rules:
      - alert: OrbcadeDown
        expr: up{job="orbcade"} == 0
        for: 1m
        annotations:
          summary: A server does not answer.
      - alert: OrbcadeStorageFailing
        expr: increase(orbcade_store_failures_total[5m]) > 0
        annotations:
          summary: Writes are failing, so new matches do not start. The log has the cause.
      - alert: OrbcadeTicksLate
        expr: histogram_quantile(0.99, rate(orbcade_tick_lateness_seconds_bucket[5m])) > 0.05
        for: 5m
        annotations:
          summary: Matches are running late. The server needs more CPU.
      - alert: OrbcadeFull
        expr: increase(orbcade_refusals_total{cause="server_full"}[5m]) > 0
        annotations:
          summary: Players are being turned away.
      - alert: OrbcadeRefusingConnections
        expr: increase(orbcade_connections_refused_total[5m]) > 0
        for: 5m
        annotations:
          summary: Connections keep being turned away. The log has their addresses.
      - alert: OrbcadeMatchFailed
        expr: increase(orbcade_matches_ended_total{reason="error"}[15m]) > 0
        annotations:
          summary: A match ended in an error. The log names it, and its replay leads up to it.
      - alert: OrbcadeCutOff
        expr: orbcade_cut_off == 1
        for: 1m
        annotations:
          summary: A node cannot reach the database, so its matches are paused.
      - alert: OrbcadeLeasesLost
        expr: increase(orbcade_leases_lost_total[30m]) > 2
        annotations:
          summary: A node keeps being taken for dead. It or the database is stalling.
      - alert: OrbcadeBackupOld
        expr: orbcade_backup_age_seconds > orbcade_backup_interval_seconds + 3 * 3600
        annotations:
          summary: A backup is hours overdue. The log and `orbcade-cli admin doctor` say why.
