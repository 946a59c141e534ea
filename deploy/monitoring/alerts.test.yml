# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 15s
tests:
  - name: a healthy node, a restart of the switch and a stray damaged frame raise nothing
    interval: 15s
    input_series:
      - {series: 'up{job="lwaftr",instance="a"}', values: 1x80}
      - {series: 'lwaftr_switch_health{instance="a",switch="local"}', values: 0x30 2 1 0x48}
      - {series: 'lwaftr_switch_up{instance="a",switch="local"}', values: 1x30 0 1x49}
      - {series: 'lwaftr_port_lost_packets_total{instance="a",switch="local",port="ipv4",cause="rx-damaged"}', values: 0+1x80}
      - {series: 'lwaftr_dropped_packets_total{instance="a",switch="local",reason="ingress-filter-ipv4"}', values: 0+9000x80}
      - {series: 'lwaftr_table_entries{instance="a",table="softwires"}', values: 900x80}
      - {series: 'lwaftr_table_capacity{instance="a",table="softwires"}', values: 1000x80}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', eval_time: 20m, exp_samples: []}

  - name: a failure names its causes, and ends
    interval: 15s
    input_series:
      - {series: 'lwaftr_switch_health{instance="a",switch="local"}', values: 0 2x7 0x4}
      - series: 'lwaftr_finding{instance="a",switch="local",name="link-down",severity="critical",cause="eth2: the link is down"}'
        values: _ 1x7 stale
      - {series: 'lwaftr_finding{instance="a",switch="local",name="port-advice",severity="notice",cause="a"}', values: 1x12}
      - {series: 'lwaftr_finding{instance="b",switch="local",name="port-missing",severity="critical",cause="b"}', values: 1x12}
    alert_rule_test:
      - alertname: LwaftrFailed
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, switch: local}
            exp_annotations:
              summary: The switch local at a is not forwarding
              description: "link-down: eth2: the link is down. "
      - {alertname: LwaftrFailed, eval_time: 3m, exp_alerts: []}

  - name: lasting troubles
    interval: 15s
    input_series:
      - {series: 'up{job="lwaftr",instance="b"}', values: 0x60}
      - {series: 'lwaftr_switch_health{instance="a",switch="local"}', values: 0x39 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1}
      - series: 'lwaftr_finding{instance="a",switch="local",name="losing-rx-overload",severity="warning",cause="eth1: too fast"}'
        values: _x60 1
      - {series: 'lwaftr_switch_up{instance="a",switch="local"}', values: 1x9 0 1x9 0 1x9 0 1x27}
      - {series: 'lwaftr_port_lost_packets_total{instance="a",switch="local",port="ipv4",cause="rx-overload"}', values: 0+100x60}
      - {series: 'lwaftr_dropped_packets_total{instance="a",switch="local",reason="over-punt-rate"}', values: 0+100x60}
      - {series: 'lwaftr_table_entries{instance="a",table="softwires"}', values: 950x60}
      - {series: 'lwaftr_table_capacity{instance="a",table="softwires"}', values: 1000x60}
    alert_rule_test:
      - alertname: LwaftrControllerDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: lwaftr, instance: b}
            exp_annotations: {summary: "The controller at b does not answer, so nothing watches its switches"}
      - alertname: LwaftrDegraded
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, switch: local}
            exp_annotations:
              summary: The switch local at a is degraded
              description: "losing-rx-overload: eth1: too fast. "
      - alertname: LwaftrLosingFrames
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, switch: local, port: ipv4, cause: rx-overload}
            exp_annotations: {summary: "The ipv4 port of local at a loses frames: rx-overload"}
      - alertname: LwaftrSlowPathOverloaded
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, switch: local, reason: over-punt-rate}
            exp_annotations: {summary: "The slow path of local at a drops packets: over-punt-rate"}
      - alertname: LwaftrSwitchFlapping
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, switch: local}
            exp_annotations: {summary: The switch local at a is lost again and again}
      - alertname: LwaftrTableNearlyFull
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, table: softwires}
            exp_annotations: {summary: The table softwires at a is 95% full}
