- case: NodeFeatureGroup, a status that says nothing about health
  expect: Current
  object:
    apiVersion: nfd.k8s-sigs.io/v1alpha1
    kind: NodeFeatureGroup
    metadata: {generation: 2}
    status: {nodes: [{name: a}]}
