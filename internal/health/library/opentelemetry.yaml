# A collector counts its pods as "ready/all" in status.scale.statusReplicas; its Ready condition says only that the
# workload was applied. No pod is ready at the start of a first rollout, and a sidecar has no pods of its own.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: opentelemetry
  annotations:
    health.fluxaddons.io/source: https://github.com/open-telemetry/opentelemetry-operator
spec:
  healthCheckExprs:
    - apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) ||
        (metadata.generation != 1 && status.?scale.statusReplicas.orValue('').matches('^0/[1-9]'))
      current: >-
        spec.?mode.orValue('') == 'sidecar' ? has(status.version) :
        status.scale.statusReplicas.split('/')[0] == status.scale.statusReplicas.split('/')[1] &&
        int(status.scale.statusReplicas.split('/')[0]) >=
        (has(spec.autoscaler) || spec.?mode.orValue('') == 'daemonset' ? 1 : spec.?replicas.orValue(1))
      message: >-
        status.?scale.statusReplicas.orValue('no') + ' pods ready' +
        status.?conditions.orValue([]).filter(c, c.status == 'False').map(c, '; ' + c.message).join('')
    # These report nothing about their pods.
    - &targetAllocator
      apiVersion: opentelemetry.io/v1alpha1
      kind: TargetAllocator
      current: has(status.version)
    - {<<: *targetAllocator, kind: OpAMPBridge}
    - {apiVersion: opentelemetry.io/v1alpha1, kind: Instrumentation, current: "true", ignoreObservedGeneration: true}
