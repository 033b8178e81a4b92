- case: SecretProviderClass, a status that says nothing about health
  expect: Current
  object:
    apiVersion: secrets-store.csi.x-k8s.io/v1
    kind: SecretProviderClass
    metadata: {generation: 2}
    status: {}
