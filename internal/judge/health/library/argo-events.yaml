# There is no Ready condition: an object works when all of its conditions are True. A chart often creates the bus
# together with its users, so waiting for the bus is not a failure.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: argo-events
  annotations:
    health.fluxaddons.io/source: https://github.com/argoproj/argo-events
spec:
  healthCheckExprs:
    - &event-source
      apiVersion: argoproj.io/v1alpha1
      kind: EventSource
      inProgress: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Deployed' && c.status == 'False' &&
        c.?reason.orValue('') in ['EventBusNotFound', 'EventBusNotReady'])
      failed: status.?conditions.orValue([]).exists(c, c.status == 'False')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Deployed' && c.status == 'True') &&
        status.conditions.all(c, c.status == 'True')
    - {<<: *event-source, kind: Sensor}
    - {<<: *event-source, kind: EventBus}
