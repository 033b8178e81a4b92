# Active=False only means that no trigger fires. Fallback and PartialTriggerError mean that one is
# broken. A paused scaler leaves its workload as the user asked, and may never be marked Ready.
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
        status.conditions.exists(c, c.type == 'Fallback' && c.status == 'True' ||
        c.type == 'Ready' && (c.status == 'False' || c.?reason.orValue('') == 'PartialTriggerError'))
      current: status.conditions.exists(c, c.type in ['Ready', 'Paused'] && c.status == 'True')
    - {<<: *scaler, kind: ScaledJob}
    - &events
      apiVersion: eventing.keda.sh/v1alpha1
      kind: CloudEventSource
      failed: status.conditions.exists(c, c.type == 'Active' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Active' && c.status == 'True')
    - {<<: *events, kind: ClusterCloudEventSource}
    - {apiVersion: keda.sh/v1alpha1, kind: ClusterTriggerAuthentication, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, current: "true", ignoreObservedGeneration: true}
