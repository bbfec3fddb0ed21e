# promtool test rules alerts_test.yml. Each alert is quiet for the first 20 minutes, and then fires.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="wordboard", instance="a"}', values: 1x20 0x20}
      - {series: 'up{job="wordboard", instance="b"}', values: 1x30 0x10}
    alert_rule_test:
      - {eval_time: 24m, alertname: WordboardReplicaDown}
      - eval_time: 28m
        alertname: WordboardReplicaDown
        exp_alerts:
          - exp_labels: {severity: ticket, job: wordboard, instance: a}
            exp_annotations: {summary: A replica does not answer.}
      - {eval_time: 28m, alertname: WordboardDown}
      - eval_time: 35m
        alertname: WordboardDown
        exp_alerts: [{exp_labels: {severity: page}, exp_annotations: {summary: No replica answers.}}]

  - interval: 1m
    input_series:
      - {series: 'wordboard_requests_total{route="/v1/wordmove/move", status="200"}', values: 0+10000x40}
      - {series: 'wordboard_requests_total{route="/v1/wordmove/move", status="409"}', values: 0+5000x40}
      - {series: 'wordboard_requests_total{route="/v1/wordmove/move", status="500"}', values: 0+1x20 100+100x20}
      - {series: 'wordboard_requests_total{route="/v1/wordmove/hint", status="200"}', values: 0+100x40}
      - {series: 'wordboard_refusals_total{route="/v1/wordmove/hint", code="busy"}', values: 0+1x20 50+50x20}
      - {series: 'wordboard_request_seconds_bucket{route="/v1/wordmove/move", le="0.001"}', values: 0+100x20 2050+50x19}
      - {series: 'wordboard_request_seconds_bucket{route="/v1/wordmove/move", le="0.1"}', values: 0+100x40}
      - {series: 'wordboard_request_seconds_bucket{route="/v1/wordmove/move", le="+Inf"}', values: 0+100x40}
      - {series: 'wordboard_worker_restarts_total{instance="a"}', values: 0x10 1x9 2+1x20}
    alert_rule_test:
      - {eval_time: 20m, alertname: WordboardFailing}
      - {eval_time: 20m, alertname: WordboardSlowMoves}
      - {eval_time: 20m, alertname: WordboardBusy}
      - {eval_time: 20m, alertname: WordboardWorkersRestarting}
      - eval_time: 38m
        alertname: WordboardFailing
        exp_alerts:
          - {exp_labels: {severity: page}, exp_annotations: {summary: Over 0.1% of requests fail with our fault.}}
      - eval_time: 38m
        alertname: WordboardSlowMoves
        exp_alerts:
          - {exp_labels: {severity: ticket}, exp_annotations: {summary: Over 1% of moves take more than 25 ms.}}
      - eval_time: 38m
        alertname: WordboardBusy
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: Over 10% of costly requests are refused as busy.}
      - eval_time: 38m
        alertname: WordboardWorkersRestarting
        exp_alerts:
          - exp_labels: {severity: ticket, instance: a}
            exp_annotations: {summary: A replica's workers keep dying.}

  # As a cluster finds pods by annotation, beside another application's.
  - interval: 1m
    input_series:
      - {series: 'up{job="kubernetes-pods", app="wordboard", instance="a"}', values: 1x20 0x20}
      - {series: 'up{job="kubernetes-pods", app="other", instance="b"}', values: 1x40}
    alert_rule_test:
      - {eval_time: 20m, alertname: WordboardDown}
      - eval_time: 28m
        alertname: WordboardDown
        exp_alerts: [{exp_labels: {severity: page}, exp_annotations: {summary: No replica answers.}}]

  # Two deaths are not three.
  - interval: 15s
    input_series:
      - {series: 'wordboard_worker_restarts_total{instance="a"}', values: 0x80 2x19 3x20}
      - {series: 'wordboard_worker_restarts_total{instance="new"}', values: _x85 0 2x40}
    alert_rule_test:
      - {eval_time: 24m5s, alertname: WordboardWorkersRestarting}
      - eval_time: 27m
        alertname: WordboardWorkersRestarting
        exp_alerts:
          - exp_labels: {severity: ticket, instance: a}
            exp_annotations: {summary: A replica's workers keep dying.}
