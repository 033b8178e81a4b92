# The Error condition is also True while operands start, so only a failed reconciliation or an ignored duplicate is a
# failure.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: nvidia-gpu-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/NVIDIA/gpu-operator
spec:
  healthCheckExprs:
    - &state
      apiVersion: nvidia.com/v1
      kind: ClusterPolicy
      failed: >-
        status.?state.orValue('') == 'ignored' ||
        status.?conditions.orValue([]).exists(c, c.type == 'Error' && c.status == 'True' &&
          c.?reason.orValue('') == 'ReconcileFailed')
      current: status.state == 'ready'
    - {<<: *state, apiVersion: nvidia.com/v1alpha1, kind: NVIDIADriver}
