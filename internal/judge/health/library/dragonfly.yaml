# Older versions write the phase in lower case, and flag a rolling update beside it.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: dragonfly
  annotations:
    health.fluxaddons.io/source: https://github.com/dragonflydb/dragonfly-operator
spec:
  healthCheckExprs:
    - apiVersion: dragonflydb.io/v1alpha1
      kind: Dragonfly
      current: status.phase in ['Ready', 'ready'] && !status.?isRollingUpdate.orValue(false)
