# Contour sets Valid once it has processed an object; False always comes with errors. It reads the configuration kinds
# without writing to them.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: contour
  annotations:
    health.fluxaddons.io/source: https://github.com/projectcontour/contour
spec:
  healthCheckExprs:
    - apiVersion: projectcontour.io/v1alpha1
      kind: ExtensionService
      inProgress: >-
        status.conditions.exists(c, c.type == 'Valid' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Valid' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Valid' && c.status == 'True')
    - apiVersion: projectcontour.io/v1
      kind: HTTPProxy
      inProgress: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Valid' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: >-
        status.?currentStatus.orValue('') in ['invalid', 'orphaned'] ||
        status.?conditions.orValue([]).exists(c, c.type == 'Valid' && c.status == 'False')
      current: status.currentStatus == 'valid'
      message: >-
        status.?currentStatus.orValue('') == 'valid' ? '' :
        status.?conditions[?0].?errors[?0].?message.orValue(status.?description.orValue(''))
    - {apiVersion: projectcontour.io/v1, kind: TLSCertificateDelegation, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: projectcontour.io/v1alpha1, kind: ContourConfiguration, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: projectcontour.io/v1alpha1, kind: ContourDeployment, current: "true", ignoreObservedGeneration: true}
