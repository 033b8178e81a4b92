# Ready stays True once provisioned, so Succeeded, which follows the last operation, decides.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: sap-btp
  annotations:
    health.fluxaddons.io/source: https://github.com/SAP/sap-btp-service-operator
spec:
  healthCheckExprs:
    - &operation
      apiVersion: services.cloud.sap.com/v1
      kind: ServiceInstance
      inProgress: >-
        status.conditions.exists(c, c.type == 'Succeeded' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: >-
        status.conditions.exists(c, c.type == 'Failed' && c.status == 'True') ||
        status.conditions.exists(c, c.type in ['Succeeded', 'Shared'] && c.status == 'False' &&
          c.?reason.orValue('').matches('Failed$|^NotFound$|^ShareNotSupported$'))
      current: >-
        status.conditions.exists(c, c.type == 'Succeeded' && c.status == 'True') &&
        status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
    - {<<: *operation, kind: ServiceBinding}
