- case: ApisixRoute, Accepted is True
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ApisixRoute, Accepted is False
  expect: Failed
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "False", reason: SyncFailed, observedGeneration: 2}]}
- case: ApisixRoute, Accepted is Unknown
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: Unknown, observedGeneration: 2}]}
- case: ApisixRoute, status of an older generation
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}
- case: ApisixRoute, synced by version 1
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: {generation: 2}
    status: {conditions: [{type: ResourcesAvailable, status: "True", observedGeneration: 2}]}
- case: ApisixRoute, no status
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: {generation: 2}
- case: ApisixConsumer, Accepted is True
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixConsumer
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ApisixGlobalRule, Accepted is True
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixGlobalRule
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ApisixTls, Accepted is True
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixTls
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ApisixUpstream, Accepted is True
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixUpstream
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ApisixUpstream, Accepted is False
  expect: Failed
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixUpstream
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "False", reason: InvalidSpec, observedGeneration: 2}]}
- case: ApisixUpstream, Accepted is Unknown
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixUpstream
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: Unknown, observedGeneration: 2}]}
- case: ApisixUpstream, status of an older generation
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixUpstream
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}
- case: ApisixUpstream, no status
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixUpstream
    metadata: {generation: 2}
- case: ApisixPluginConfig, Accepted is True
  expect: Current
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixPluginConfig
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: BackendTrafficPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: BackendTrafficPolicy, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status: {ancestors: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: BackendTrafficPolicy, refused in one place
  expect: Failed
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: BackendTrafficPolicy, undecided in one place
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: BackendTrafficPolicy, attached to nothing
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status: {ancestors: []}
- case: BackendTrafficPolicy, no status
  expect: InProgress
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
- case: HTTPRoutePolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: HTTPRoutePolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: L4RoutePolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: L4RoutePolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
