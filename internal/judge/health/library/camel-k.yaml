# Camel K reports status.phase. Running says only that the workload exists; Ready says that it serves. Build Complete
# ends a build that was asked not to deploy.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: camel-k
  annotations:
    health.fluxaddons.io/source: https://github.com/apache/camel-k
spec:
  healthCheckExprs:
    - apiVersion: camel.apache.org/v1
      kind: Integration
      failed: >-
        status.phase == 'Error' || status.?conditions.orValue([]).exists(c, c.type == 'Ready' &&
        c.status == 'False' && c.?reason.orValue('') == 'Error')
      current: >-
        status.phase == 'Build Complete' ||
        (status.phase == 'Running' && status.?conditions.orValue([]).exists(c, c.type == 'Ready' &&
        c.status == 'True'))
    - &pipe
      apiVersion: camel.apache.org/v1
      kind: Pipe
      failed: status.phase == 'Error'
      current: >-
        status.phase == 'Build Complete' ||
        (status.phase == 'Ready' && !status.?conditions.orValue([]).exists(c, c.type == 'Ready' &&
        c.status != 'True'))
    - {<<: *pipe, kind: KameletBinding}
    - &integrationPlatform
      apiVersion: camel.apache.org/v1
      kind: IntegrationPlatform
      failed: status.phase == 'Error'
      current: status.phase == 'Ready'
    - {<<: *integrationPlatform, kind: IntegrationKit}
    - {<<: *integrationPlatform, kind: CamelCatalog}
    - apiVersion: camel.apache.org/v1
      kind: Build
      failed: status.phase in ['Failed', 'Error']
      current: status.phase == 'Succeeded'
    - {apiVersion: camel.apache.org/v1, kind: Kamelet, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: camel.apache.org/v1, kind: IntegrationProfile, current: "true", ignoreObservedGeneration: true}
