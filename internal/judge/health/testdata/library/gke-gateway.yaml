- case: HealthCheckPolicy, Attached is True
  expect: Current
  object:
    apiVersion: networking.gke.io/v1
    kind: HealthCheckPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Attached, status: "True", observedGeneration: 2}]}
- case: HealthCheckPolicy, Attached is False
  expect: Failed
  object:
    apiVersion: networking.gke.io/v1
    kind: HealthCheckPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Attached, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: HealthCheckPolicy, Attached is Unknown
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: HealthCheckPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Attached, status: Unknown, observedGeneration: 2}]}
- case: HealthCheckPolicy, status of an older generation
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: HealthCheckPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Attached, status: "True", observedGeneration: 1}]}
- case: HealthCheckPolicy, no status
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: HealthCheckPolicy
    metadata: {generation: 2}
- case: GCPBackendPolicy, Attached is True
  expect: Current
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPBackendPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Attached, status: "True", observedGeneration: 2}]}
- case: GCPGatewayPolicy, Attached is True
  expect: Current
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPGatewayPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Attached, status: "True", observedGeneration: 2}]}
- case: GCPRoutingExtension, accepted everywhere
  expect: Current
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: GCPRoutingExtension, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
    status: {ancestors: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: GCPRoutingExtension, refused in one place
  expect: Failed
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: GCPRoutingExtension, undecided in one place
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: GCPRoutingExtension, attached to nothing
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
    status: {ancestors: []}
- case: GCPRoutingExtension, ResolvedRefs is False
  expect: Failed
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}, {type: ResolvedRefs, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: GCPRoutingExtension, no status
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPRoutingExtension
    metadata: {generation: 2}
- case: GCPTrafficExtension, accepted everywhere
  expect: Current
  object:
    apiVersion: networking.gke.io/v1
    kind: GCPTrafficExtension
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
