# A failed update is retried, and the Stack is Stalled once the operator gives up.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: pulumi
  annotations:
    health.fluxaddons.io/source: https://github.com/pulumi/pulumi-kubernetes-operator
spec:
  healthCheckExprs:
    - apiVersion: pulumi.com/v1
      kind: Stack
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Stalled' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      serving: status.lastUpdate.state == 'succeeded'
    - apiVersion: auto.pulumi.com/v1alpha1
      kind: Update
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Failed' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Complete' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
