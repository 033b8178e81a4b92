- case: HTTPRoute, accepted everywhere
  expect: Current
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
    status:
      parents:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: HTTPRoute, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
    status: {parents: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: HTTPRoute, refused in one place
  expect: Failed
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
    status:
      parents:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: HTTPRoute, undecided in one place
  expect: InProgress
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
    status:
      parents:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: HTTPRoute, attached to nothing
  expect: InProgress
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
    status: {parents: []}
- case: HTTPRoute, ResolvedRefs is False
  expect: Failed
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
    status:
      parents:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}, {type: ResolvedRefs, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: HTTPRoute, no status
  expect: InProgress
  object:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: {generation: 2}
- case: EgressNetwork, Accepted is True
  expect: Current
  object:
    apiVersion: policy.linkerd.io/v1alpha1
    kind: EgressNetwork
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True"}]}
- case: EgressNetwork, Accepted is False
  expect: Failed
  object:
    apiVersion: policy.linkerd.io/v1alpha1
    kind: EgressNetwork
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "False"}]}
- case: EgressNetwork, Accepted is Unknown
  expect: InProgress
  object:
    apiVersion: policy.linkerd.io/v1alpha1
    kind: EgressNetwork
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: Unknown}]}
- case: EgressNetwork, no status
  expect: InProgress
  object:
    apiVersion: policy.linkerd.io/v1alpha1
    kind: EgressNetwork
    metadata: {generation: 2}
- case: HTTPLocalRateLimitPolicy, Accepted is True
  expect: Current
  object:
    apiVersion: policy.linkerd.io/v1alpha1
    kind: HTTPLocalRateLimitPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True"}]}
