- case: NetworkAttachmentDefinition, no status
  expect: Current
  object:
    apiVersion: k8s.cni.cncf.io/v1
    kind: NetworkAttachmentDefinition
    metadata: {generation: 2}
