- case: Rollout that is healthy
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {observedGeneration: "2", phase: Healthy}}
- case: Rollout whose spec is not observed yet
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {observedGeneration: "1", phase: Healthy}}
- case: Rollout whose referenced workload changed
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2, annotations: {rollout.argoproj.io/workload-generation: "4"}}, spec: {replicas: 2}, status: {observedGeneration: "2", workloadObservedGeneration: "3", phase: Healthy}}
- case: Rollout whose referenced workload is observed
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2, annotations: {rollout.argoproj.io/workload-generation: "4"}}, spec: {replicas: 2}, status: {observedGeneration: "2", workloadObservedGeneration: "4", phase: Healthy}}
- case: Rollout that is restarting its pods
  expect: InProgress serving
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {phase: Progressing, stableRS: b, replicas: 2, updatedReplicas: 2, availableReplicas: 2, currentPodHash: b}}
- case: Rollout paused at its last canary step
  expect: InProgress serving
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {phase: Paused, pauseConditions: [{reason: CanaryPauseStep}], stableRS: a, replicas: 2, updatedReplicas: 2, availableReplicas: 2, currentPodHash: b}}
- case: Rollout paused by hand with nothing to roll out
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2, paused: true}, status: {phase: Paused, stableRS: b, replicas: 2, updatedReplicas: 2, availableReplicas: 2, currentPodHash: b}}
- case: Rollout that is degraded
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {observedGeneration: "2", phase: Degraded}}
- case: Rollout aborted under an old controller
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {observedGeneration: 6fd9c, conditions: [{type: Progressing, status: "False", reason: RolloutAborted}]}}
- case: Rollout with an invalid spec
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {conditions: [{type: InvalidSpec, status: "True"}]}}
- case: Rollout promoted under an old controller with an all-digit hash
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {observedGeneration: "7745699854", canary: {stableRS: b}, replicas: 2, updatedReplicas: 2, availableReplicas: 2, currentPodHash: b}}
- case: Rollout switched over under an old controller
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {blueGreen: {activeSelector: b}, replicas: 2, updatedReplicas: 2, availableReplicas: 2, currentPodHash: b}}
- case: Rollout not switched over under an old controller
  expect: InProgress serving
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {generation: 2}, spec: {replicas: 2}, status: {blueGreen: {activeSelector: a}, replicas: 2, updatedReplicas: 2, availableReplicas: 2, currentPodHash: b}}
- case: AnalysisRun whose phase is Successful
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, metadata: {generation: 2}, status: {phase: Successful}}
- case: Experiment whose phase is Successful
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Experiment, metadata: {generation: 2}, status: {phase: Successful}}
- case: AnalysisRun whose phase is Pending
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, metadata: {generation: 2}, status: {phase: Pending}}
- case: AnalysisRun whose phase is Running
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, metadata: {generation: 2}, status: {phase: Running}}
- case: AnalysisRun whose phase is Failed
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, metadata: {generation: 2}, status: {phase: Failed}}
- case: AnalysisRun whose phase is Error
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, metadata: {generation: 2}, status: {phase: Error}}
- case: AnalysisRun whose phase is Inconclusive
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, metadata: {generation: 2}, status: {phase: Inconclusive}}
- case: Rollout that is restarting
  expect: InProgress serving
  object:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {generation: 1}
    spec: {replicas: 4}
    status: {phase: Progressing, replicas: 4, availableReplicas: 3}
- case: Rollout with one pod of four
  expect: InProgress
  object:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {generation: 1}
    spec: {replicas: 4}
    status: {phase: Progressing, replicas: 4, availableReplicas: 1}
- case: Rollout stopped as asked
  expect: Current stopped
  object:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {generation: 1}
    spec: {replicas: 0}
    status: {phase: Healthy}
