# The operator is closed source and its status is undocumented, so this rule follows published objects.
# status.observedGeneration is a hash, which may be all digits.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: spot-ocean-cd
spec:
  healthCheckExprs:
    - apiVersion: spot.io/v1beta1
      kind: SpotDeployment
      failed: status.phase == 'Degraded'
      current: status.phase == 'Healthy' && status.?readyReplicas.orValue(0) >= status.?replicas.orValue(0)
      ignoreObservedGeneration: true
      stopped: >-
        status.phase == 'Healthy' && spec.replicas == 0 && status.?replicas.orValue(0) == 0 ?
        'scaled to no replicas' : ''
