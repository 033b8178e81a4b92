# Percona's operators for MySQL, MongoDB and PostgreSQL report status.state. A paused cluster has no pods, so it is
# not ready.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: percona
  annotations:
    health.fluxaddons.io/source: https://github.com/percona/percona-xtradb-cluster-operator
spec:
  healthCheckExprs:
    - &cluster
      apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBCluster
      failed: status.state == 'error'
      current: status.state == 'ready'
    - {<<: *cluster, apiVersion: psmdb.percona.com/v1, kind: PerconaServerMongoDB}
    - {<<: *cluster, apiVersion: pgv2.percona.com/v2, kind: PerconaPGCluster}
    - &job
      apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterBackup
      failed: status.state == 'Failed'
      current: status.state == 'Succeeded'
    - {<<: *job, kind: PerconaXtraDBClusterRestore}
    - {<<: *job, apiVersion: pgv2.percona.com/v2, kind: PerconaPGBackup}
    - {<<: *job, apiVersion: pgv2.percona.com/v2, kind: PerconaPGRestore}
    - &mongoJob
      apiVersion: psmdb.percona.com/v1
      kind: PerconaServerMongoDBBackup
      failed: status.state in ['error', 'rejected']
      current: status.state == 'ready'
    - {<<: *mongoJob, kind: PerconaServerMongoDBRestore}
    - apiVersion: psmdb.percona.com/v1
      kind: PerconaServerMongoDBClusterSync
      failed: status.state == 'failed'
      current: status.state in ['running', 'finalized']
