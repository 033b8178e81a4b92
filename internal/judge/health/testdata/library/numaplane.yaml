- case: PipelineRollout, healthy
  expect: Current
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: PipelineRollout, failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Failed}
- case: PipelineRollout, paused
  expect: Current
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "Unknown", observedGeneration: 1}, {type: PipelinePausingOrPaused, status: "True", reason: PipelinePaused, observedGeneration: 1}]}
- case: PipelineRollout, pausing
  expect: InProgress
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "Unknown", observedGeneration: 1}, {type: PipelinePausingOrPaused, status: "True", reason: PipelinePausing, observedGeneration: 1}]}
- case: PipelineRollout, its child is starting
  expect: InProgress
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "False", reason: Progressing, observedGeneration: 1}]}
- case: PipelineRollout, upgrading
  expect: InProgress
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, upgradeInProgress: Progressive, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: PipelineRollout, healthy for an older spec
  expect: InProgress
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 2}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: PipelineRollout, its child failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "False", reason: PipelineFailed, observedGeneration: 1}]}
- case: PipelineRollout, an upgrade failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}, {type: ProgressiveUpgradeSucceeded, status: "False", reason: Failed, observedGeneration: 1}]}
- case: MonoVertexRollout, healthy
  expect: Current
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: MonoVertexRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: MonoVertexRollout, failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: MonoVertexRollout
    metadata: {generation: 1}
    status: {phase: Failed}
- case: ISBServiceRollout, healthy
  expect: Current
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: ISBServiceRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: ISBServiceRollout, failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: ISBServiceRollout
    metadata: {generation: 1}
    status: {phase: Failed}
- case: NumaflowControllerRollout, healthy
  expect: Current
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: NumaflowControllerRollout
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: NumaflowControllerRollout, failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: NumaflowControllerRollout
    metadata: {generation: 1}
    status: {phase: Failed}
- case: NumaflowController, healthy
  expect: Current
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: NumaflowController
    metadata: {generation: 1}
    status: {phase: Deployed, conditions: [{type: ChildResourcesHealthy, status: "True", observedGeneration: 1}]}
- case: NumaflowController, failed
  expect: Failed
  object:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: NumaflowController
    metadata: {generation: 1}
    status: {phase: Failed}
