# An Application reports health and sync apart, and needs both. Its conditions have no status: a type that ends in Error
# is an error.
# These rules follow published objects, and were not checked against the API types.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: argo-cd
spec:
  healthCheckExprs:
    - apiVersion: argoproj.io/v1alpha1
      kind: Application
      inProgress: status.?operationState.?phase.orValue('') in ['Running', 'Terminating']
      failed: >-
        status.?health.?status.orValue('') == 'Degraded' ||
        status.?conditions.orValue([]).exists(c, c.type.endsWith('Error')) ||
        (status.?operationState.?phase.orValue('') in ['Failed', 'Error'] &&
        status.?sync.?status.orValue('') != 'Synced')
      current: status.?health.?status.orValue('') == 'Healthy' && status.?sync.?status.orValue('') == 'Synced'
      message: >-
        'health ' + status.?health.?status.orValue('Unknown') + ', sync ' + status.?sync.?status.orValue('Unknown') +
        status.?conditions.orValue([]).map(c, '; ' + c.?message.orValue(c.type)).join('')
    - apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'ErrorOccurred' && c.status == 'True') ||
        status.?conditions.orValue([]).exists(c, c.type in ['ParametersGenerated', 'ResourcesUpToDate'] &&
        c.status == 'False')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'ResourcesUpToDate' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'RolloutProgressing' && c.status == 'True')
    - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, current: "true", ignoreObservedGeneration: true}
