- case: Installation, ready
  expect: Current
  object:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Ready, status: "True", observedGeneration: 2}
        - {type: Degraded, status: "False", observedGeneration: 2}
- case: Installation, ready for an older generation
  expect: InProgress serving
  object:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: Installation, rolling
  expect: InProgress serving
  object:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Ready, status: "True", observedGeneration: 2}
        - {type: Progressing, status: "True", observedGeneration: 2}
- case: Installation, waiting for a dependency
  expect: InProgress
  object:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Ready, status: "False", observedGeneration: 2}
        - {type: Degraded, status: "True", reason: ResourceNotReady, observedGeneration: 2}
- case: Installation, a pod crashes
  expect: Failed
  object:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Ready, status: "False", observedGeneration: 2}
        - {type: Degraded, status: "True", reason: PodFailure, observedGeneration: 2}
- case: Installation, no status
  expect: InProgress
  object:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: {generation: 2}
- case: APIServer, ready
  expect: Current
  object:
    apiVersion: operator.tigera.io/v1
    kind: APIServer
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Ready, status: "True", observedGeneration: 2}
        - {type: Degraded, status: "False", observedGeneration: 2}
