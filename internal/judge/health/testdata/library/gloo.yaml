- case: VirtualService, accepted
  expect: Current
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}}}
- case: VirtualService, accepted, flat and numeric
  expect: Current
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {state: 1}
- case: VirtualService, rejected by one of two controllers
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}, ns1: {state: Rejected, reason: domain conflict}}}
- case: VirtualService, partly invalid
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: 3}}}
- case: VirtualService, rejected, flat and numeric
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {state: 2}
- case: VirtualService, pending, with the zero state omitted
  expect: InProgress
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}, ns1: {reportedBy: gloo}}}
- case: VirtualService, no controller has reported
  expect: InProgress
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
    status: {statuses: {}}
- case: VirtualService, no status
  expect: InProgress
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: {generation: 2}
- case: Upstream, accepted
  expect: Current
  object:
    apiVersion: gloo.solo.io/v1
    kind: Upstream
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}}}
- case: AuthConfig, accepted
  expect: Current
  object:
    apiVersion: enterprise.gloo.solo.io/v1
    kind: AuthConfig
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}}}
- case: Settings, accepted
  expect: Current
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}}}
- case: Settings, accepted, flat and numeric
  expect: Current
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {state: 1}
- case: Settings, rejected by one of two controllers
  expect: Failed
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}, ns1: {state: Rejected, reason: domain conflict}}}
- case: Settings, partly invalid
  expect: Failed
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: 3}}}
- case: Settings, rejected, flat and numeric
  expect: Failed
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {state: 2}
- case: Settings, pending, with the zero state omitted
  expect: InProgress
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Accepted}, ns1: {reportedBy: gloo}}}
- case: Settings, no controller has reported
  expect: Current
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
    status: {statuses: {}}
- case: Settings, no status
  expect: Current
  object:
    apiVersion: gloo.solo.io/v1
    kind: Settings
    metadata: {generation: 2}
- case: Gateway, rejected
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: Gateway
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
- case: MatchableHttpGateway, rejected
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: MatchableHttpGateway
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
- case: RouteOption, rejected
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: RouteOption
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
- case: RouteTable, rejected
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: RouteTable
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
- case: VirtualHostOption, rejected
  expect: Failed
  object:
    apiVersion: gateway.solo.io/v1
    kind: VirtualHostOption
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
- case: Proxy, rejected
  expect: Failed
  object:
    apiVersion: gloo.solo.io/v1
    kind: Proxy
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
- case: UpstreamGroup, rejected
  expect: Failed
  object:
    apiVersion: gloo.solo.io/v1
    kind: UpstreamGroup
    metadata: {generation: 2}
    status: {statuses: {ns0: {state: Rejected}}}
