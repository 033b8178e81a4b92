# The operator reports only status.phase.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: jaeger
  annotations:
    health.fluxaddons.io/source: https://github.com/jaegertracing/jaeger-operator
spec:
  healthCheckExprs:
    - apiVersion: jaegertracing.io/v1
      kind: Jaeger
      failed: status.phase == 'Failed'
      current: status.phase == 'Running'
