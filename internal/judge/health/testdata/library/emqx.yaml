- case: EMQX, ready
  expect: Current
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: EMQX
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True"}, {type: Available, status: "True"}, {type: CoreNodesProgressing, status: "True"}]}
- case: EMQX, updating
  expect: InProgress serving
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: EMQX
    metadata: {generation: 1}
    status: {conditions: [{type: Available, status: "True"}, {type: CoreNodesProgressing, status: "True"}]}
- case: EMQX, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: EMQX
    metadata: {generation: 1}
- case: Rebalance, Completed
  expect: Current
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: Rebalance
    metadata: {generation: 1}
    status: {phase: Completed}
- case: Rebalance, Processing
  expect: InProgress
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: Rebalance
    metadata: {generation: 1}
    status: {phase: Processing}
- case: Rebalance, Failed
  expect: Failed
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: Rebalance
    metadata: {generation: 1}
    status: {phase: Failed}
- case: Rebalance, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: apps.emqx.io/v2beta1
    kind: Rebalance
    metadata: {generation: 1}
