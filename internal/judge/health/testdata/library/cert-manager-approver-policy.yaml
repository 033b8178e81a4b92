- case: CertificateRequestPolicy that is ready
  expect: Current
  object:
    apiVersion: policy.cert-manager.io/v1alpha1
    kind: CertificateRequestPolicy
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: CertificateRequestPolicy with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: policy.cert-manager.io/v1alpha1
    kind: CertificateRequestPolicy
    metadata: {generation: 2}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: CertificateRequestPolicy that was refused
  expect: Failed
  object:
    apiVersion: policy.cert-manager.io/v1alpha1
    kind: CertificateRequestPolicy
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "False", reason: NotReady, observedGeneration: 1}]}
