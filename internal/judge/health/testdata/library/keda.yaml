- case: ScaledObject that is idle
  expect: Current
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True"}, {type: Active, status: "False", reason: ScalerNotActive}, {type: Fallback, status: "False"}]}
- case: ScaledJob that is idle
  expect: Current
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True"}, {type: Active, status: "False", reason: ScalerNotActive}, {type: Fallback, status: "False"}]}
- case: ScaledObject paused from the start
  expect: Current stopped
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: Unknown}, {type: Paused, status: "True"}]}
- case: ScaledObject not yet checked
  expect: InProgress
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: Unknown}, {type: Active, status: Unknown}, {type: Fallback, status: Unknown}, {type: Paused, status: Unknown}]}
- case: ScaledObject with no target
  expect: Failed
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "False", reason: ScaledObjectCheckFailed}]}
- case: ScaledObject with one broken trigger
  expect: Failed
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: Unknown, reason: PartialTriggerError}, {type: Active, status: "True"}]}
- case: ScaledObject on its fallback
  expect: Failed
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True"}, {type: Fallback, status: "True", reason: FallbackExists}]}
- case: CloudEventSource that is active
  expect: Current
  object:
    apiVersion: eventing.keda.sh/v1alpha1
    kind: CloudEventSource
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Active, status: "True"}]}
- case: ClusterCloudEventSource that is active
  expect: Current
  object:
    apiVersion: eventing.keda.sh/v1alpha1
    kind: ClusterCloudEventSource
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Active, status: "True"}]}
- case: CloudEventSource not yet checked
  expect: InProgress
  object:
    apiVersion: eventing.keda.sh/v1alpha1
    kind: CloudEventSource
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Active, status: Unknown}]}
- case: CloudEventSource that cannot send
  expect: Failed
  object:
    apiVersion: eventing.keda.sh/v1alpha1
    kind: CloudEventSource
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Active, status: "False", reason: CloudEventSourceFailed}]}
- case: HTTPScaledObject that is reconciled
  expect: Current
  object:
    apiVersion: http.keda.sh/v1alpha1
    kind: HTTPScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", reason: Reconciled, observedGeneration: 1}]}
- case: InterceptorRoute that is reconciled
  expect: Current
  object:
    apiVersion: http.keda.sh/v1beta1
    kind: InterceptorRoute
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", reason: Reconciled, observedGeneration: 1}]}
- case: HTTPScaledObject with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: http.keda.sh/v1alpha1
    kind: HTTPScaledObject
    metadata: {generation: 2}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", reason: Reconciled, observedGeneration: 1}]}
- case: HTTPScaledObject whose scaler cannot be created
  expect: Failed
  object:
    apiVersion: http.keda.sh/v1alpha1
    kind: HTTPScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "False", reason: CreateError, observedGeneration: 1}]}
- case: ScaledObject idle, with a fallback that is over
  expect: Current
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {health: {s0: {status: Happy}}, conditions: [{type: Ready, status: "True"}, {type: Active, status: "False"}, {type: Fallback, status: "True"}]}
- case: ScaledObject idle because its trigger fails
  expect: Failed
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {generation: 1}
    spec: {}
    status: {health: {s0: {status: Failing}}, conditions: [{type: Ready, status: "True"}, {type: Active, status: "False"}, {type: Fallback, status: "True"}]}
