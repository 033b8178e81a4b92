- case: PostgresCluster, ready
  expect: Current
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main, replicas: 2, readyReplicas: 2, updatedReplicas: 2}]}
- case: PostgresCluster, an unnamed instance set
  expect: Current
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: ""}]}
    status: {instances: [{name: "00", replicas: 1, readyReplicas: 1, updatedReplicas: 1}]}
- case: PostgresCluster, starting
  expect: InProgress serving
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main, replicas: 2, readyReplicas: 1, updatedReplicas: 2}]}
- case: PostgresCluster, updating
  expect: InProgress serving
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main, replicas: 2, readyReplicas: 2, updatedReplicas: 1}]}
- case: PostgresCluster, shut down
  expect: InProgress
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {shutdown: true, instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main}]}
- case: PostgresCluster, the pooler is starting
  expect: InProgress
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main, replicas: 2, readyReplicas: 2, updatedReplicas: 2}], conditions: [{type: ProxyAvailable, status: "False"}]}
- case: PostgresCluster, restoring in place
  expect: InProgress
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main, replicas: 2, readyReplicas: 2, updatedReplicas: 2}], conditions: [{type: PGBackRestoreProgressing, status: "True"}]}
- case: PostgresCluster, a volume cannot grow
  expect: Failed
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: main, replicas: 2}]}
    status: {instances: [{name: main, replicas: 2, readyReplicas: 2, updatedReplicas: 2}], conditions: [{type: PersistentVolumeResizeError, status: "True"}]}
- case: PGUpgrade, done
  expect: Current
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PGUpgrade
    metadata: {generation: 1}
    status: {conditions: [{type: Succeeded, status: "True", observedGeneration: 1}]}
- case: PGUpgrade, waiting for the cluster to stop
  expect: InProgress
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PGUpgrade
    metadata: {generation: 1}
    status: {conditions: [{type: Progressing, status: "False", reason: PGClusterNotShutdown, observedGeneration: 1}]}
- case: PGUpgrade, failed
  expect: Failed
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PGUpgrade
    metadata: {generation: 1}
    status: {conditions: [{type: Succeeded, status: "False", reason: PGUpgradeFailed, observedGeneration: 1}]}
- case: PostgresCluster shut down as asked
  expect: Current stopped
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {shutdown: true, instances: [{name: a}]}
    status: {observedGeneration: 1, instances: [{name: a}]}
- case: PostgresCluster with one instance of three
  expect: InProgress
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: {generation: 1}
    spec: {instances: [{name: a, replicas: 3}]}
    status: {instances: [{name: a, readyReplicas: 1}]}
