- case: DNSEndpoint, read
  expect: Current
  object:
    apiVersion: externaldns.k8s.io/v1alpha1
    kind: DNSEndpoint
    metadata: {generation: 2}
    status: {observedGeneration: 2}
- case: DNSEndpoint, read at an older generation
  expect: InProgress
  object:
    apiVersion: externaldns.k8s.io/v1alpha1
    kind: DNSEndpoint
    metadata: {generation: 2}
    status: {observedGeneration: 1}
- case: DNSEndpoint, no status
  expect: Current
  object:
    apiVersion: externaldns.k8s.io/v1alpha1
    kind: DNSEndpoint
    metadata: {generation: 2}
