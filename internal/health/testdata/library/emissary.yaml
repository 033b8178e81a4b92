- case: Host, no status
  expect: Current
  object:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: {generation: 2}
