- case: ClientSettingsPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ClientSettingsPolicy, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
    metadata: {generation: 2}
    status: {ancestors: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: ClientSettingsPolicy, refused in one place
  expect: Failed
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: ClientSettingsPolicy, undecided in one place
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: ClientSettingsPolicy, attached to nothing
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
    metadata: {generation: 2}
    status: {ancestors: []}
- case: ClientSettingsPolicy, no status
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
    metadata: {generation: 2}
- case: ProxySettingsPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ProxySettingsPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: RateLimitPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: RateLimitPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: SnippetsPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: UpstreamSettingsPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: UpstreamSettingsPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: ObservabilityPolicy, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha2
    kind: ObservabilityPolicy
    metadata: {generation: 2}
    status:
      ancestors:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: SnippetsFilter, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: {generation: 2}
    status:
      controllers:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: SnippetsFilter, accepted for an older generation
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: {generation: 2}
    status: {controllers: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}
- case: SnippetsFilter, refused in one place
  expect: Failed
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: {generation: 2}
    status:
      controllers:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: SnippetsFilter, undecided in one place
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: {generation: 2}
    status:
      controllers:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2}]}
- case: SnippetsFilter, attached to nothing
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: {generation: 2}
    status: {controllers: []}
- case: SnippetsFilter, no status
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: {generation: 2}
- case: AuthenticationFilter, accepted everywhere
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: AuthenticationFilter
    metadata: {generation: 2}
    status:
      controllers:
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
        - {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}
- case: NginxGateway, Valid is True
  expect: Current
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: NginxGateway
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True", observedGeneration: 2}]}
- case: NginxGateway, Valid is False
  expect: Failed
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: NginxGateway
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "False", reason: Invalid, observedGeneration: 2}]}
- case: NginxGateway, Valid is Unknown
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: NginxGateway
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: Unknown, observedGeneration: 2}]}
- case: NginxGateway, status of an older generation
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: NginxGateway
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True", observedGeneration: 1}]}
- case: NginxGateway, no status
  expect: InProgress
  object:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: NginxGateway
    metadata: {generation: 2}
