# Servers and SQL objects report Ready; jobs report Complete. mariadb.mmontes.io is the former name of the group.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: mariadb
  annotations:
    health.fluxaddons.io/source: https://github.com/mariadb-operator/mariadb-operator
spec:
  healthCheckExprs:
    # A failed health check keeps the reason Healthy. Ready is also True for a moment when only the init job is done.
    # A MariaDB's status.replicas counts the pods that are ready.
    - &ready
      apiVersion: k8s.mariadb.com/v1alpha1
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?reason.orValue('').matches('Failed$|Error$|^Healthy$'))
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True' &&
        c.?reason.orValue('') != 'Initializing')
      serving: >-
        kind == 'MariaDB' && !has(status.currentPrimaryFailingSince) &&
        (spec.?galera.?enabled.orValue(false) ? 2 * status.replicas > spec.?replicas.orValue(1) :
        2 * status.replicas >= spec.?replicas.orValue(1)) &&
        !status.conditions.exists(c, c.type in ['GaleraReady', 'PrimarySwitched'] && c.status == 'False') &&
        status.conditions.exists(c, c.type == 'Ready' && c.reason in
        ['StatefulSetNotReady', 'Updating', 'ScalingOut', 'ReplicaRecovering', 'Suspended'])
      unmanaged: spec.suspend
    - {<<: *ready, apiVersion: mariadb.mmontes.io/v1alpha1}
    # A failed job is Complete too, and only the message tells a failed scheduled run from one that is yet to start.
    - &job
      apiVersion: k8s.mariadb.com/v1alpha1
      kind: Backup
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Complete' && (c.?reason.orValue('').endsWith('Failed') ||
        c.?message.orValue('') == 'Failed'))
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Complete' && (c.status == 'True' || has(spec.schedule)))
      message: >-
        status.?conditions.orValue([]).filter(c, c.type == 'Complete')
        .map(c, c.type + ': ' + c.?message.orValue(c.?reason.orValue(c.status))).join('; ')
    - {<<: *job, kind: PhysicalBackup}
    - {<<: *job, kind: Restore}
    - {<<: *job, kind: SqlJob}
    - {<<: *job, apiVersion: mariadb.mmontes.io/v1alpha1, kind: Backup}
    - {<<: *job, apiVersion: mariadb.mmontes.io/v1alpha1, kind: Restore}
    - {<<: *job, apiVersion: mariadb.mmontes.io/v1alpha1, kind: SqlJob}
    - {apiVersion: k8s.mariadb.com/v1alpha1, kind: PointInTimeRecovery, current: "true", ignoreObservedGeneration: true}
