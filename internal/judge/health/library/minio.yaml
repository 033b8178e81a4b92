# status.currentState is a sentence: Initialized, a step under way, or else an error. Red health is a lost write
# quorum, which a tenant also shows before its drives first report.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: minio
  annotations:
    health.fluxaddons.io/source: https://github.com/minio/operator
spec:
  healthCheckExprs:
    - apiVersion: minio.min.io/v2
      kind: Tenant
      failed: >-
        !status.currentState.matches('^($|Initialized|Provisioning|Waiting|Updating|Restarting)') ||
        (status.currentState == 'Initialized' && status.?healthStatus.orValue('') == 'red' &&
        status.?drivesOffline.orValue(0) > 0)
      current: status.currentState == 'Initialized' && status.?healthStatus.orValue('') != 'red'
      serving: status.healthStatus in ['green', 'yellow']
      message: >-
        status.currentState == 'Initialized' ? 'health ' + status.healthStatus : status.currentState
    - {apiVersion: sts.min.io/v1beta1, kind: PolicyBinding, current: "true", ignoreObservedGeneration: true}
