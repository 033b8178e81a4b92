- case: BackendTrafficPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: BackendTrafficPolicy, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status: {ancestors: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: BackendTrafficPolicy, refused in one place
  expect: Failed
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: BackendTrafficPolicy, undecided in one place
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: BackendTrafficPolicy, attached to nothing
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status: {ancestors: []}
- case: BackendTrafficPolicy, Programmed is False
  expect: Failed
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}, {type: Programmed, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: BackendTrafficPolicy, no status
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {generation: 2}
- case: ClientTrafficPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: ClientTrafficPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: EnvoyExtensionPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyExtensionPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: EnvoyPatchPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyPatchPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: SecurityPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: EnvoyProxy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: EnvoyProxy, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: {generation: 2}
    status: {ancestors: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: EnvoyProxy, refused in one place
  expect: Failed
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: EnvoyProxy, undecided in one place
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: EnvoyProxy, attached to nothing
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: {generation: 2}
    status: {ancestors: []}
- case: EnvoyProxy, no status
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: {generation: 2}
- case: Backend, Accepted is True
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: Backend, Accepted is False
  expect: Failed
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: Backend, Accepted is Unknown
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: Unknown, observedGeneration: 2}]}
- case: Backend, status of an older generation
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    metadata: {generation: 2}
    status: {conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}
- case: Backend, no status
  expect: InProgress
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    metadata: {generation: 2}
- case: SecurityPolicy, an older release has accepted it
  expect: Current
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    metadata: {generation: 1}
    status: {conditions: [{type: Accepted, status: "True"}]}
- case: SecurityPolicy, an older release has refused it
  expect: Failed
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    metadata: {generation: 1}
    status: {conditions: [{type: Accepted, status: "False"}]}
