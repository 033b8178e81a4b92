- case: AccessControlPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: AccessControlPolicy, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
    status: {ancestors: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: AccessControlPolicy, refused in one place
  expect: Failed
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: AccessControlPolicy, undecided in one place
  expect: InProgress
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: AccessControlPolicy, attached to nothing
  expect: InProgress
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
    status: {ancestors: []}
- case: AccessControlPolicy, ResolvedRefs is False
  expect: Failed
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}, {type: ResolvedRefs, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: AccessControlPolicy, no status
  expect: InProgress
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: AccessControlPolicy
    metadata: {generation: 2}
- case: ContentSecurityPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: ContentSecurityPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: CustomResponsePolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: CustomResponsePolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: EnvoyExtensionPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: EnvoyExtensionPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ICAPPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: ICAPPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: LogMaskingPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: LogMaskingPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: RateLimitPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: RateLimitPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
