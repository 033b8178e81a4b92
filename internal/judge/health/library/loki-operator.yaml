# Exactly one of Ready, Pending, Failed and Degraded is True.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: loki-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/grafana/loki
spec:
  healthCheckExprs:
    - apiVersion: loki.grafana.com/v1
      kind: LokiStack
      failed: status.?conditions.orValue([]).exists(c, c.type in ['Failed', 'Degraded'] && c.status == 'True')
      current: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
