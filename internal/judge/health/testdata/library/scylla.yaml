- case: ScyllaCluster, rolled out
  expect: Current
  object:
    apiVersion: scylla.scylladb.com/v1
    kind: ScyllaCluster
    metadata: {generation: 1}
    status: {conditions: [{type: Available, status: "True", observedGeneration: 1}, {type: Progressing, status: "False", observedGeneration: 1}, {type: Degraded, status: "False", observedGeneration: 1}]}
- case: ScyllaCluster, rolling
  expect: InProgress serving
  object:
    apiVersion: scylla.scylladb.com/v1
    kind: ScyllaCluster
    metadata: {generation: 1}
    status: {conditions: [{type: Available, status: "True", observedGeneration: 1}, {type: Progressing, status: "True", observedGeneration: 1}, {type: Degraded, status: "False", observedGeneration: 1}]}
- case: ScyllaCluster, bootstrapping
  expect: InProgress
  object:
    apiVersion: scylla.scylladb.com/v1
    kind: ScyllaCluster
    metadata: {generation: 1}
    status: {conditions: [{type: Available, status: "False", observedGeneration: 1}, {type: Progressing, status: "True", observedGeneration: 1}, {type: Degraded, status: "False", observedGeneration: 1}]}
- case: ScyllaCluster, rolled out for an older spec
  expect: InProgress serving
  object:
    apiVersion: scylla.scylladb.com/v1
    kind: ScyllaCluster
    metadata: {generation: 2}
    status: {conditions: [{type: Available, status: "True", observedGeneration: 1}, {type: Progressing, status: "False", observedGeneration: 1}, {type: Degraded, status: "False", observedGeneration: 1}]}
- case: ScyllaCluster, degraded
  expect: Failed
  object:
    apiVersion: scylla.scylladb.com/v1
    kind: ScyllaCluster
    metadata: {generation: 1}
    status: {conditions: [{type: Available, status: "True", observedGeneration: 1}, {type: Progressing, status: "False", observedGeneration: 1}, {type: Degraded, status: "True", observedGeneration: 1}]}
