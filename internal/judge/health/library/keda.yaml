# Active=False only means that no trigger fires. Fallback and PartialTriggerError mean that one is broken, but
# Fallback is cleared only when a metric is next read, so an idle scaler may keep an old one. A paused scaler leaves
# its workload as the user asked, and may never be marked Ready.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: keda
  annotations:
    health.fluxaddons.io/source: https://github.com/kedacore/keda
spec:
  healthCheckExprs:
    - &scaler
      apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
      failed: >-
        status.conditions.exists(c, c.type == 'Ready' &&
        (c.status == 'False' || c.?reason.orValue('') == 'PartialTriggerError')) ||
        status.conditions.exists(c, c.type == 'Fallback' && c.status == 'True') &&
        (!status.conditions.exists(c, c.type == 'Active' && c.status == 'False') ||
        status.?health.orValue({}).exists(m, status.health[m].?status.orValue('') == 'Failing'))
      current: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
      stopped: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Paused' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False') ? 'paused' : ''
      message: >-
        status.conditions.filter(c, c.type == 'Ready' ? c.status != 'True' : c.type == 'Fallback' && c.status == 'True')
        .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')
    - {<<: *scaler, kind: ScaledJob}
    - &events
      apiVersion: eventing.keda.sh/v1alpha1
      kind: CloudEventSource
      failed: status.conditions.exists(c, c.type == 'Active' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Active' && c.status == 'True')
    - {<<: *events, kind: ClusterCloudEventSource}
    - {apiVersion: keda.sh/v1alpha1, kind: ClusterTriggerAuthentication, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, current: "true", ignoreObservedGeneration: true}
