- case: Host, an empty status
  expect: Current
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: {generation: 2}
    status: {}
- case: Host, ready
  expect: Current
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: {generation: 2}
    status: {state: Ready}
- case: Host, waiting for a certificate
  expect: InProgress
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: {generation: 2}
    status: {state: Pending}
- case: Host, error
  expect: Failed
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: {generation: 2}
    status: {state: Error}
- case: Host, no status
  expect: Current
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: {generation: 2}
- case: Mapping, an empty status
  expect: Current
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Mapping
    metadata: {generation: 2}
    status: {}
