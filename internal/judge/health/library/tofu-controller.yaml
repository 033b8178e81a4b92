# Ready is Unknown while a plan runs or waits for approval, and False for errors, drift and held locks.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: tofu-controller
  annotations:
    health.fluxaddons.io/source: https://github.com/flux-iac/tofu-controller
spec:
  healthCheckExprs:
    # Every interval starts a plan. Where plans are approved automatically, drift is only the step before an apply.
    - apiVersion: infra.contrib.fluxcd.io/v1alpha2
      kind: Terraform
      inProgress: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        (c.?reason.orValue('') in ['DependencyNotReady', 'RunnerQuotaExhausted'] ||
        c.?reason.orValue('') == 'DriftDetected' && spec.?approvePlan.orValue('') == 'auto'))
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      serving: >-
        has(status.lastAppliedRevision) &&
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' &&
        (c.status == 'Unknown' || c.?reason.orValue('') == 'DriftDetected'))
      unmanaged: spec.suspend
