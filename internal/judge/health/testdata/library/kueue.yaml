- case: ClusterQueue active
  expect: Current
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "True", observedGeneration: 2}]}}
- case: LocalQueue active
  expect: Current
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "True", observedGeneration: 2}]}}
- case: AdmissionCheck active
  expect: Current
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "True", observedGeneration: 2}]}}
- case: MultiKueueCluster active
  expect: Current
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: MultiKueueCluster, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "True", observedGeneration: 2}]}}
- case: ClusterQueue active for an older spec
  expect: InProgress
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "True", observedGeneration: 1}]}}
- case: ClusterQueue without its flavor
  expect: InProgress
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "False", reason: FlavorNotFound, observedGeneration: 2}]}}
- case: ClusterQueue stopped
  expect: InProgress
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "False", reason: Stopped, observedGeneration: 2}]}}
- case: ClusterQueue with checks that conflict
  expect: Failed
  object: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {generation: 2}, status: {conditions: [{type: Active, status: "False", reason: MultipleMultiKueueAdmissionChecks, observedGeneration: 2}]}}
- case: ClusterQueue held as asked
  expect: Current stopped
  object:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {generation: 1}
    spec: {stopPolicy: Hold}
    status: {conditions: [{type: Active, status: "False", reason: Stopped, observedGeneration: 1}]}
