- case: AutoscalingRunnerSet running
  expect: Current
  object: {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingRunnerSet, metadata: {generation: 1, annotations: {runner-scale-set-id: "5"}, labels: {app.kubernetes.io/version: 0.14.1}}, status: {phase: Running}}
- case: AutoscalingRunnerSet pending
  expect: InProgress
  object: {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingRunnerSet, metadata: {generation: 1, annotations: {runner-scale-set-id: "5"}, labels: {app.kubernetes.io/version: 0.14.1}}, status: {phase: Pending}}
- case: AutoscalingRunnerSet with no phase yet
  expect: InProgress
  object: {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingRunnerSet, metadata: {generation: 1, annotations: {runner-scale-set-id: "5"}, labels: {app.kubernetes.io/version: 0.14.1}}}
- case: AutoscalingRunnerSet idle under an old controller
  expect: Current
  object: {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingRunnerSet, metadata: {generation: 1, annotations: {runner-scale-set-id: "5"}, labels: {app.kubernetes.io/version: 0.12.0}}}
- case: AutoscalingRunnerSet not registered
  expect: InProgress
  object: {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingRunnerSet, metadata: {generation: 2}, status: {currentRunners: 0}}
- case: RunnerDeployment with a runner
  expect: Current
  object: {apiVersion: actions.summerwind.dev/v1alpha1, kind: RunnerDeployment, metadata: {generation: 2}, status: {desiredReplicas: 3, readyReplicas: 1}}
- case: RunnerSet with a runner
  expect: Current
  object: {apiVersion: actions.summerwind.dev/v1alpha1, kind: RunnerSet, metadata: {generation: 2}, status: {desiredReplicas: 3, readyReplicas: 1}}
- case: RunnerDeployment scaled to zero
  expect: Current
  object: {apiVersion: actions.summerwind.dev/v1alpha1, kind: RunnerDeployment, metadata: {generation: 2}, status: {desiredReplicas: 0}}
- case: RunnerDeployment with no runner yet
  expect: InProgress
  object: {apiVersion: actions.summerwind.dev/v1alpha1, kind: RunnerDeployment, metadata: {generation: 2}, status: {desiredReplicas: 1, readyReplicas: 0}}
- case: RunnerDeployment with no runners
  expect: Current stopped
  object:
    apiVersion: actions.summerwind.dev/v1alpha1
    kind: RunnerDeployment
    metadata: {generation: 1}
    spec: {replicas: 0}
    status: {desiredReplicas: 0}
