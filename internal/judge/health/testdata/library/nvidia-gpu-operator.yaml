- case: ClusterPolicy, ready
  expect: Current
  object:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    metadata: {generation: 2}
    status: {state: ready}
- case: ClusterPolicy, operands are starting
  expect: InProgress
  object:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Error, status: "True", reason: OperandNotReady}], state: notReady}
- case: ClusterPolicy, reconciliation failed
  expect: Failed
  object:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Error, status: "True", reason: ReconcileFailed}], state: notReady}
- case: ClusterPolicy, a duplicate
  expect: Failed
  object:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    metadata: {generation: 2}
    status: {state: ignored}
- case: ClusterPolicy, no status
  expect: InProgress
  object:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    metadata: {generation: 2}
- case: NVIDIADriver, ready
  expect: Current
  object:
    apiVersion: nvidia.com/v1alpha1
    kind: NVIDIADriver
    metadata: {generation: 2}
    status: {state: ready}
