# Available is False or Degraded while pods start, so only Reconciled=False is a failure. Monitors and
# rules get a status only behind a feature gate, and only once a workload selects them.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: prometheus-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/prometheus-operator/prometheus-operator
spec:
  healthCheckExprs:
    - &workload
      apiVersion: monitoring.coreos.com/v1
      kind: Prometheus
      inProgress: >-
        status.conditions.exists(c, c.type in ['Available', 'Reconciled'] &&
        c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Reconciled' && c.status == 'False')
      current: >-
        status.conditions.exists(c, c.type == 'Available' && c.status == 'True') &&
        !status.conditions.exists(c, c.type == 'Reconciled' && c.status != 'True') &&
        status.?updatedReplicas.orValue(0) >= status.?replicas.orValue(0)
    - {<<: *workload, kind: Alertmanager}
    - {<<: *workload, kind: PrometheusAgent}
    - {<<: *workload, kind: ThanosRuler}
    - &selected
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      inProgress: >-
        statusOrEmpty.?bindings.orValue([]).exists(b, b.?conditions.orValue([]).exists(c,
        c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        statusOrEmpty.?bindings.orValue([]).exists(b, b.?conditions.orValue([]).exists(c,
        c.type == 'Accepted' && c.status == 'False'))
      current: "true"
    - {<<: *selected, kind: PodMonitor}
    - {<<: *selected, kind: Probe}
    - {<<: *selected, kind: PrometheusRule}
    - {<<: *selected, apiVersion: monitoring.coreos.com/v1alpha1, kind: AlertmanagerConfig}
    - {<<: *selected, apiVersion: monitoring.coreos.com/v1alpha1, kind: ScrapeConfig}
