- case: ResourceBinding healthy everywhere
  expect: Current
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}]}, status: {schedulerObservedGeneration: 2, conditions: [{type: Scheduled, status: "True"}, {type: FullyApplied, status: "True"}], aggregatedStatus: [{applied: true, health: Healthy}]}}
- case: ClusterResourceBinding healthy everywhere
  expect: Current
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ClusterResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}]}, status: {schedulerObservedGeneration: 2, conditions: [{type: Scheduled, status: "True"}, {type: FullyApplied, status: "True"}], aggregatedStatus: [{applied: true, health: Healthy}]}}
- case: ResourceBinding not rescheduled yet
  expect: InProgress
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}]}, status: {schedulerObservedGeneration: 1, conditions: [{type: Scheduled, status: "True"}, {type: FullyApplied, status: "True"}], aggregatedStatus: [{applied: true, health: Healthy}]}}
- case: ResourceBinding with a cluster yet to report
  expect: InProgress
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}, {name: b}]}, status: {schedulerObservedGeneration: 2, conditions: [{type: Scheduled, status: "True"}, {type: FullyApplied, status: "True"}], aggregatedStatus: [{applied: true, health: Healthy}]}}
- case: ResourceBinding of unknown health
  expect: InProgress
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}]}, status: {schedulerObservedGeneration: 2, conditions: [{type: Scheduled, status: "True"}, {type: FullyApplied, status: "True"}], aggregatedStatus: [{applied: true, health: Unknown}]}}
- case: ResourceBinding that fits no cluster yet
  expect: InProgress
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {}, status: {conditions: [{type: Scheduled, status: "False", reason: NoClusterFit}]}}
- case: ResourceBinding unhealthy in a cluster
  expect: Failed
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}]}, status: {schedulerObservedGeneration: 2, conditions: [{type: Scheduled, status: "True"}, {type: FullyApplied, status: "True"}], aggregatedStatus: [{applied: true, health: Unhealthy}]}}
- case: ResourceBinding refused by a cluster
  expect: Failed
  object: {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {generation: 2}, spec: {clusters: [{name: a}]}, status: {aggregatedStatus: [{appliedMessage: forbidden}]}}
- case: Work applied
  expect: Current
  object: {apiVersion: work.karmada.io/v1alpha1, kind: Work, metadata: {generation: 2}, status: {conditions: [{type: Applied, status: "True"}], manifestStatuses: [{health: Healthy}]}}
- case: Work not applied yet
  expect: InProgress
  object: {apiVersion: work.karmada.io/v1alpha1, kind: Work, metadata: {generation: 2}, status: {conditions: [{type: Dispatching, status: "True"}]}}
- case: Work refused
  expect: Failed
  object: {apiVersion: work.karmada.io/v1alpha1, kind: Work, metadata: {generation: 2}, status: {conditions: [{type: Applied, status: "False"}]}}
- case: Work unhealthy
  expect: Failed
  object: {apiVersion: work.karmada.io/v1alpha1, kind: Work, metadata: {generation: 2}, status: {conditions: [{type: Applied, status: "True"}], manifestStatuses: [{health: Unhealthy}]}}
- case: Cluster ready
  expect: Current
  object: {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", reason: ClusterReady}]}}
- case: Cluster not heard from
  expect: InProgress
  object: {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
- case: Karmada ready
  expect: Current
  object: {apiVersion: operator.karmada.io/v1alpha1, kind: Karmada, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", reason: Completed}]}}
- case: Karmada installing
  expect: InProgress
  object: {apiVersion: operator.karmada.io/v1alpha1, kind: Karmada, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: Progressing}]}}
- case: Karmada whose install failed
  expect: Failed
  object: {apiVersion: operator.karmada.io/v1alpha1, kind: Karmada, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: Failed}]}}
