- case: IngressRoute, no status
  expect: Current
  object:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    metadata: {generation: 2}
