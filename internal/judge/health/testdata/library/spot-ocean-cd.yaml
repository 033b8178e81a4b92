- case: SpotDeployment, healthy
  expect: Current
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 2}
    status: {phase: Healthy, observedGeneration: "5577", replicas: 2, readyReplicas: 2}
- case: SpotDeployment, scaled to zero
  expect: Current
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 2}
    status: {phase: Healthy}
- case: SpotDeployment, a replica is not ready
  expect: InProgress
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 2}
    status: {phase: Healthy, replicas: 2, readyReplicas: 1}
- case: SpotDeployment, rolling out
  expect: InProgress
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 2}
    status: {phase: Progressing}
- case: SpotDeployment, degraded
  expect: Failed
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 2}
    status: {phase: Degraded}
- case: SpotDeployment, no status
  expect: InProgress
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 2}
- case: SpotDeployment with no replicas
  expect: Current stopped
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: {generation: 1}
    spec: {replicas: 0}
    status: {phase: Healthy}
