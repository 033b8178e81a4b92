# The severity of Ready tells work (Info) and retries (Warning) from errors that need the user. Groups are listed
# because other projects also end in azure.com; the generic judge reads the rest.
# The names of the groups were not checked against the source.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: azure-service-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/Azure/azure-service-operator
spec:
  healthCheckExprs:
    - &ready
      apiVersion: resources.azure.com/v1
      inProgress: >-
        status.conditions.exists(c, c.type == 'Ready' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Ready' && c.?severity.orValue('') == 'Error')
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
    - {<<: *ready, apiVersion: authorization.azure.com/v1}
    - {<<: *ready, apiVersion: cache.azure.com/v1}
    - {<<: *ready, apiVersion: compute.azure.com/v1}
    - {<<: *ready, apiVersion: containerregistry.azure.com/v1}
    - {<<: *ready, apiVersion: containerservice.azure.com/v1}
    - {<<: *ready, apiVersion: dbformysql.azure.com/v1}
    - {<<: *ready, apiVersion: dbforpostgresql.azure.com/v1}
    - {<<: *ready, apiVersion: documentdb.azure.com/v1}
    - {<<: *ready, apiVersion: eventhub.azure.com/v1}
    - {<<: *ready, apiVersion: keyvault.azure.com/v1}
    - {<<: *ready, apiVersion: managedidentity.azure.com/v1}
    - {<<: *ready, apiVersion: network.azure.com/v1}
    - {<<: *ready, apiVersion: servicebus.azure.com/v1}
    - {<<: *ready, apiVersion: sql.azure.com/v1}
    - {<<: *ready, apiVersion: storage.azure.com/v1}
