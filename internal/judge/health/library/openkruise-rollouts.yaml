# The phase is Healthy whenever no release is under way. A disabled Rollout leaves its workload to roll by itself.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: openkruise-rollouts
  annotations:
    health.fluxaddons.io/source: https://github.com/openkruise/rollouts
spec:
  healthCheckExprs:
    - apiVersion: rollouts.kruise.io/v1beta1
      kind: Rollout
      current: status.?phase.orValue('') == 'Healthy'
      stopped: >-
        spec.disabled && status.phase == 'Disabled' ? 'disabled' : ''
