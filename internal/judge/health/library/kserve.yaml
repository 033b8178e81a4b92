# status.observedGeneration is copied from the underlying Deployment or Knative Service, so it says nothing of the
# object's own generation. Ready can stay True on the old model while a new one loads.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: kserve
  annotations:
    health.fluxaddons.io/source: https://github.com/kserve/kserve
spec:
  healthCheckExprs:
    # A serverless model that is scaled to zero reads as Pending with no copies.
    - &inference-service
      apiVersion: serving.kserve.io/v1beta1
      kind: InferenceService
      ignoreObservedGeneration: true
      inProgress: status.?conditions.orValue([]).exists(c, c.type == 'Stopped' && c.status == 'True')
      failed: >-
        status.?modelStatus.?transitionStatus.orValue('') in ['BlockedByFailedLoad', 'InvalidSpec'] ||
        status.?conditions.orValue([]).exists(c, c.type.endsWith('Ready') && c.status == 'False' &&
        c.?reason.orValue('').matches('Failed|Invalid|ProgressDeadlineExceeded'))
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        !status.conditions.exists(c, c.type == 'LatestDeploymentReady' && c.status != 'True') &&
        (status.?modelStatus.?transitionStatus.orValue('') != 'InProgress' ||
        (status.?modelStatus.?states.?targetModelState.orValue('') == 'Pending' &&
        status.?modelStatus.?copies.?totalCopies.orValue(0) == 0 &&
        status.?conditions.orValue([]).exists(c, c.type == 'LatestDeploymentReady' && c.status == 'True')))
      stopped: >-
        metadata.annotations['serving.kserve.io/stop'] == 'true' &&
        status.?conditions.orValue([]).exists(c, c.type == 'Stopped' && c.status == 'True') ? 'by its annotation' : ''
      serving: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
    - {<<: *inference-service, kind: InferenceGraph}
    - {apiVersion: serving.kserve.io/v1alpha1, kind: ServingRuntime, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: serving.kserve.io/v1alpha1, kind: ClusterServingRuntime, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: serving.kserve.io/v1alpha1, kind: ClusterStorageContainer, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: serving.kserve.io/v1alpha1, kind: LocalModelNodeGroup, current: "true", ignoreObservedGeneration: true}
