- case: Dragonfly, ready
  expect: Current
  object:
    apiVersion: dragonflydb.io/v1alpha1
    kind: Dragonfly
    metadata: {generation: 1}
    status: {phase: Ready}
- case: Dragonfly, an older operator
  expect: Current
  object:
    apiVersion: dragonflydb.io/v1alpha1
    kind: Dragonfly
    metadata: {generation: 1}
    status: {phase: ready}
- case: Dragonfly, created
  expect: InProgress
  object:
    apiVersion: dragonflydb.io/v1alpha1
    kind: Dragonfly
    metadata: {generation: 1}
    status: {phase: ResourcesCreated}
- case: Dragonfly, rolling
  expect: InProgress
  object:
    apiVersion: dragonflydb.io/v1alpha1
    kind: Dragonfly
    metadata: {generation: 1}
    status: {phase: ready, isRollingUpdate: true}
