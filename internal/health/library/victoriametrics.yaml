# Every kind reports updateStatus, which had three other names before v0.51. `ignored` is configuration
# that nothing selects. `paused` says nothing of the pods, so it does not pass.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: victoriametrics
  annotations:
    health.fluxaddons.io/source: https://github.com/VictoriaMetrics/operator
spec:
  healthCheckExprs:
    - apiVersion: operator.victoriametrics.com/v1beta1
      failed: >-
        status.?updateStatus.or(status.?clusterStatus).or(status.?singleStatus).or(status.?status).orValue('')
        == 'failed'
      current: >-
        status.?updateStatus.or(status.?clusterStatus).or(status.?singleStatus).or(status.?status).orValue('')
        in ['operational', 'ignored']
      message: "status.updateStatus + (has(status.reason) ? ': ' + status.reason : '')"
    # These may have no status until an agent or an alerter selects them, and charts ship them regardless.
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMNodeScrape, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMPodScrape, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMProbe, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMRule, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMScrapeConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMServiceScrape, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMStaticScrape, current: "true", ignoreObservedGeneration: true}
