- case: VirtualServerRoute, valid
  expect: Current
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServerRoute
    metadata: {generation: 2}
    status: {state: Valid}
- case: VirtualServerRoute, not referred to
  expect: InProgress
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServerRoute
    metadata: {generation: 2}
    status: {state: Warning, reason: NoVirtualServerFound}
- case: VirtualServerRoute, applied in part
  expect: Failed
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServerRoute
    metadata: {generation: 2}
    status: {state: Warning, reason: AddedOrUpdatedWithWarning}
- case: VirtualServerRoute, invalid
  expect: Failed
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServerRoute
    metadata: {generation: 2}
    status: {state: Invalid, reason: Rejected}
- case: VirtualServerRoute, no status
  expect: InProgress
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServerRoute
    metadata: {generation: 2}
- case: VirtualServer, valid
  expect: Current
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServer
    metadata: {generation: 2}
    status: {state: Valid}
- case: TransportServer, valid
  expect: Current
  object:
    apiVersion: k8s.nginx.org/v1
    kind: TransportServer
    metadata: {generation: 2}
    status: {state: Valid}
- case: Policy, valid
  expect: Current
  object:
    apiVersion: k8s.nginx.org/v1
    kind: Policy
    metadata: {generation: 2}
    status: {state: Valid}
