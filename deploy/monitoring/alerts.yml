# Prometheus alert rules for `lwaftr run --metrics-listen`, scraped as the job "lwaftr". See docs/monitoring.md.
groups:
  - name: lwaftr
    rules:
      - alert: LwaftrControllerDown
        expr: up{job="lwaftr"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The controller at {{ $labels.instance }} does not answer, so nothing watches its switches"

      # On the sum and not on each finding, so that a cause that changes does not restart the wait.
      - alert: LwaftrFailed
        expr: lwaftr_switch_health == 2
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "The switch {{ $labels.switch }} at {{ $labels.instance }} is not forwarding"
          description: &causes >-
            {{ range printf "lwaftr_finding{instance=%q,switch=%q,severity!='notice'}" $labels.instance $labels.switch
            | query | sortByLabel "name" }}{{ .Labels.name }}: {{ .Labels.cause }}. {{ end }}

      # Loss that comes in bursts is not there at every scrape.
      - alert: LwaftrDegraded
        expr: avg_over_time((lwaftr_switch_health == bool 1)[5m:15s]) > 0.25 unless lwaftr_switch_health == 2
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "The switch {{ $labels.switch }} at {{ $labels.instance }} is degraded"
          description: *causes

      - alert: LwaftrLosingFrames
        expr: rate(lwaftr_port_lost_packets_total[5m]) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.port }} port of {{ $labels.switch }} at {{ $labels.instance }} loses frames: {{ $labels.cause }}"

      - alert: LwaftrSlowPathOverloaded
        expr: rate(lwaftr_dropped_packets_total{reason=~"over-punt-rate|queue-full"}[5m]) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The slow path of {{ $labels.switch }} at {{ $labels.instance }} drops packets: {{ $labels.reason }}"

      - alert: LwaftrSwitchFlapping
        expr: changes(lwaftr_switch_up[15m]) > 4
        labels: {severity: warning}
        annotations:
          summary: "The switch {{ $labels.switch }} at {{ $labels.instance }} is lost again and again"

      - alert: LwaftrTableNearlyFull
        expr: lwaftr_table_entries / lwaftr_table_capacity > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The table {{ $labels.table }} at {{ $labels.instance }} is {{ $value | humanizePercentage }} full"
