# A rollout is Deployed once its child is applied; ChildResourcesHealthy says how the child fares. A paused child's
# health is Unknown, and Numaflow counts paused as healthy.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: numaplane
  annotations:
    health.fluxaddons.io/source: https://github.com/numaproj/numaplane
spec:
  healthCheckExprs:
    - apiVersion: numaplane.numaproj.io/v1alpha1
      failed: >-
        status.?phase.orValue('') == 'Failed' ||
        status.?conditions.orValue([]).exists(c, c.type == 'ProgressiveUpgradeSucceeded' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) ||
        status.?conditions.orValue([]).exists(c, c.type == 'ChildResourcesHealthy' && c.status == 'False' &&
        !c.?reason.orValue('').matches('Progressing|Pending|Deleting') &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.phase == 'Deployed' && status.?upgradeInProgress.orValue('') == '' &&
        !status.?conditions.orValue([]).exists(c, c.type == 'ChildResourcesHealthy' && c.status == 'False') &&
        status.conditions.exists(c, c.status == 'True' &&
        (c.type == 'ChildResourcesHealthy' || (c.type.endsWith('PausingOrPaused') &&
        c.?reason.orValue('').endsWith('Paused'))) &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
