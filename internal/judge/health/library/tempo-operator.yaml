# Exactly one of Ready, Pending, Failed and ConfigurationError is True.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: tempo-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/grafana/tempo-operator
spec:
  healthCheckExprs:
    - &tempoStack
      apiVersion: tempo.grafana.com/v1alpha1
      kind: TempoStack
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type in ['Failed', 'ConfigurationError'] && c.status == 'True')
      current: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
    - {<<: *tempoStack, kind: TempoMonolithic}
