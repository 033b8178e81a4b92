# An application is ready when it has completed, or runs with the executors it needs, as a streaming job does for
# good.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: spark
  annotations:
    health.fluxaddons.io/source: https://github.com/kubeflow/spark-operator
spec:
  healthCheckExprs:
    - apiVersion: sparkoperator.k8s.io/v1beta2
      kind: SparkApplication
      failed: status.applicationState.state in ['FAILED', 'SUBMISSION_FAILED']
      current: >-
        status.applicationState.state == 'COMPLETED' || (status.applicationState.state == 'RUNNING' &&
        size(status.?executorState.orValue({}).filter(e, status.executorState[e] == 'RUNNING')) >= (
        spec.?dynamicAllocation.enabled.orValue(false) ? spec.dynamicAllocation.?minExecutors.orValue(0) :
        spec.?sparkConf.orValue({}).exists(k, k.endsWith('.dynamicAllocation.enabled') &&
        spec.sparkConf[k] == 'true') ? 0 :
        spec.?executor.instances.orValue(0)))
      message: >-
        status.applicationState.state == 'RUNNING' ? 'waiting for more executors than the ' +
        string(size(status.?executorState.orValue({}).filter(e, status.executorState[e] == 'RUNNING'))) + ' that run' :
        (status.applicationState.state + ' ' + status.applicationState.?errorMessage.orValue('')).trim()
    - apiVersion: sparkoperator.k8s.io/v1beta2
      kind: ScheduledSparkApplication
      failed: status.scheduleState == 'FailedValidation'
      current: status.scheduleState == 'Scheduled'
      stopped: >-
        spec.suspend ? 'suspended' : ''
      message: status.?reason.orValue(status.scheduleState)
    - apiVersion: sparkoperator.k8s.io/v1alpha1
      kind: SparkConnect
      failed: status.state == 'Failed'
      current: status.state == 'Ready'
