- case: LinstorCluster with every satellite online
  expect: Current
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {runningSatellites: 2, scheduledSatellites: 2, conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorCluster from a release with no counts
  expect: Current
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorCluster with a satellite offline
  expect: InProgress serving
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {runningSatellites: 1, scheduledSatellites: 2, conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorCluster with no satellite scheduled
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {runningSatellites: 0, scheduledSatellites: 0, conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorCluster whose controller is starting
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "False", reason: Error, observedGeneration: 1}, {type: Configured, status: Unknown, observedGeneration: 1}]}
- case: LinstorCluster with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 2}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorCluster that cannot be applied
  expect: Failed
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "False", reason: Error, observedGeneration: 1}]}
- case: LinstorSatellite that is online
  expect: Current
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorSatellite
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorSatellite that is starting
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorSatellite
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "False", reason: Error, observedGeneration: 1}, {type: Configured, status: Unknown, observedGeneration: 1}]}
- case: LinstorSatellite with a broken pool
  expect: Failed
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorSatellite
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}, {type: Available, status: "True", observedGeneration: 1}, {type: Configured, status: "False", reason: Error, observedGeneration: 1}]}
- case: LinstorSatelliteConfiguration that is applied
  expect: Current
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorSatelliteConfiguration
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}]}
- case: LinstorSatelliteConfiguration with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorSatelliteConfiguration
    metadata: {generation: 2}
    spec: {}
    status: {conditions: [{type: Applied, status: "True", observedGeneration: 1}]}
- case: LinstorNodeConnection that is configured
  expect: Current
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorNodeConnection
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Configured, status: "True", observedGeneration: 1}]}
- case: LinstorNodeConnection whose controller is starting
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorNodeConnection
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Configured, status: "False", reason: Error, observedGeneration: 1}]}
- case: LinstorCluster with half its satellites
  expect: InProgress
  object:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: {generation: 1}
    spec: {}
    status: {runningSatellites: 2, scheduledSatellites: 4, conditions: [{type: Applied, status: "True"}, {type: Available, status: "True"}, {type: Configured, status: "True"}]}
