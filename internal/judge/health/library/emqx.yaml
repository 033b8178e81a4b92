# A cluster is Available before an update has finished; only Ready says that it has.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: emqx
  annotations:
    health.fluxaddons.io/source: https://github.com/emqx/emqx-operator
spec:
  healthCheckExprs:
    - apiVersion: apps.emqx.io/v2beta1
      kind: EMQX
      current: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
      serving: status.?conditions.orValue([]).exists(c, c.type == 'Available' && c.status == 'True')
      message: >-
        'not Ready; the latest condition is ' + status.conditions[0].type
    - apiVersion: apps.emqx.io/v2beta1
      kind: Rebalance
      failed: status.phase == 'Failed'
      current: status.phase == 'Completed'
    - {apiVersion: apps.emqx.io/v1beta4, kind: EmqxPlugin, current: "true", ignoreObservedGeneration: true}
