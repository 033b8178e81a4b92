# Altinity's operator reports its last reconciliation in status.status, and no generation.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: clickhouse
  annotations:
    health.fluxaddons.io/source: https://github.com/Altinity/clickhouse-operator
spec:
  healthCheckExprs:
    - &installation
      apiVersion: clickhouse.altinity.com/v1
      kind: ClickHouseInstallation
      failed: status.status in ['Aborted', 'Failed']
      current: status.status == 'Completed'
      message: >-
        status.status + (status.?error.orValue('') == '' ? '' : ': ' + status.error)
    - {<<: *installation, apiVersion: clickhouse-keeper.altinity.com/v1, kind: ClickHouseKeeperInstallation}
    - {apiVersion: clickhouse.altinity.com/v1, kind: ClickHouseInstallationTemplate, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: clickhouse.altinity.com/v1, kind: ClickHouseOperatorConfiguration, current: "true", ignoreObservedGeneration: true}
