# A binding is Current when every cluster that it was scheduled to has applied the resource and finds it healthy.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: karmada
  annotations:
    health.fluxaddons.io/source: https://github.com/karmada-io/api
spec:
  healthCheckExprs:
    - &resource-binding
      apiVersion: work.karmada.io/v1alpha2
      kind: ResourceBinding
      failed: >-
        status.?aggregatedStatus.orValue([]).exists(s, s.?health.orValue('') == 'Unhealthy' ||
        !s.?applied.orValue(!has(s.appliedMessage)))
      current: >-
        status.?schedulerObservedGeneration.orValue(metadata.generation) >= metadata.generation &&
        status.?conditions.orValue([]).exists(c, c.type == 'FullyApplied' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Scheduled' && c.status == 'False') &&
        size(status.aggregatedStatus) >= size(spec.?clusters.orValue([])) &&
        status.aggregatedStatus.all(s, s.applied && s.health == 'Healthy')
    - {<<: *resource-binding, kind: ClusterResourceBinding}
    - apiVersion: work.karmada.io/v1alpha1
      kind: Work
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Applied' && c.status == 'False') ||
        status.?manifestStatuses.orValue([]).exists(m, m.?health.orValue('') == 'Unhealthy')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Applied' && c.status == 'True') &&
        status.?manifestStatuses.orValue([]).all(m, m.?health.orValue('Healthy') == 'Healthy')
    - {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.karmada.io/v1alpha1, kind: ClusterPropagationPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.karmada.io/v1alpha1, kind: OverridePolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.karmada.io/v1alpha1, kind: ClusterOverridePolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.karmada.io/v1alpha1, kind: ClusterTaintPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: config.karmada.io/v1alpha1, kind: ResourceInterpreterCustomization, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: config.karmada.io/v1alpha1, kind: ResourceInterpreterWebhookConfiguration, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: remedy.karmada.io/v1alpha1, kind: Remedy, current: "true", ignoreObservedGeneration: true}
