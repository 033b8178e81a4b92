- case: SecurityContextConstraints, no status
  expect: Current
  object:
    apiVersion: security.openshift.io/v1
    kind: SecurityContextConstraints
    metadata: {generation: 2}
