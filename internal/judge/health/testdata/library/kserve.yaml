- case: InferenceService ready
  expect: Current
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {observedGeneration: 7, conditions: [{type: Ready, status: "True"}, {type: Stopped, status: "False"}]}}
- case: InferenceGraph ready
  expect: Current
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceGraph, metadata: {generation: 2}, status: {observedGeneration: 7, conditions: [{type: Ready, status: "True"}, {type: Stopped, status: "False"}]}}
- case: InferenceService starting
  expect: InProgress
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: MinimumReplicasUnavailable}]}}
- case: InferenceService loading a new model
  expect: InProgress serving
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True"}], modelStatus: {transitionStatus: InProgress}}}
- case: InferenceService with a new revision starting
  expect: InProgress serving
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True"}, {type: LatestDeploymentReady, status: "Unknown"}]}}
- case: InferenceService scaled to zero
  expect: Current
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True"}, {type: LatestDeploymentReady, status: "True"}], modelStatus: {transitionStatus: InProgress, states: {targetModelState: Pending}}}}
- case: InferenceService stopped
  expect: InProgress
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: Stopped}, {type: Stopped, status: "True"}]}}
- case: InferenceService whose new model cannot load
  expect: Failed
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True"}], modelStatus: {transitionStatus: BlockedByFailedLoad}}}
- case: InferenceService past its deadline
  expect: Failed
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False"}, {type: PredictorReady, status: "False", reason: ProgressDeadlineExceeded}]}}
- case: InferenceService stopped as asked
  expect: Current stopped
  object:
    apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {annotations: {serving.kserve.io/stop: "true"}}
    spec: {}
    status: {conditions: [{type: Ready, status: "False"}, {type: Stopped, status: "True"}]}
