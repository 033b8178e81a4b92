- case: ExternalSecret that is synced
  expect: Current
  object:
    apiVersion: kubernetes-client.io/v1
    kind: ExternalSecret
    metadata: {generation: 1}
    spec: {}
    status: {status: SUCCESS, observedGeneration: 1}
- case: ExternalSecret with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: kubernetes-client.io/v1
    kind: ExternalSecret
    metadata: {generation: 2}
    spec: {}
    status: {status: SUCCESS, observedGeneration: 1}
- case: ExternalSecret that cannot be fetched
  expect: Failed
  object:
    apiVersion: kubernetes-client.io/v1
    kind: ExternalSecret
    metadata: {generation: 1}
    spec: {}
    status: {status: 'ERROR, access denied', observedGeneration: 1}
