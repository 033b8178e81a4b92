# An Application reports health and sync apart, and needs both. Its conditions have no status: a type that ends in Error
# is an error.
# The words for an operation's phase follow published objects.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: argo-cd
  annotations:
    health.fluxaddons.io/source: https://github.com/argoproj/argo-cd/tree/master/pkg/apis/application/v1alpha1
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
      serving: status.health.status == 'Healthy'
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
