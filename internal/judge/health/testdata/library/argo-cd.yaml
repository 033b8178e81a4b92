- case: Application healthy and synced
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Healthy}, sync: {status: Synced}}}
- case: Application out of sync
  expect: InProgress serving
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Healthy}, sync: {status: OutOfSync}}}
- case: Application that is syncing
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Degraded}, sync: {status: Synced}, operationState: {phase: Running}}}
- case: Application degraded
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Degraded}, sync: {status: Synced}}}
- case: Application whose sync failed
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Missing}, sync: {status: OutOfSync}, operationState: {phase: Failed}}}
- case: Application that cannot be rendered
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Healthy}, sync: {status: Unknown}, conditions: [{type: ComparisonError, message: no such path}]}}
- case: Application with a warning
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {generation: 2}, status: {health: {status: Healthy}, sync: {status: Synced}, conditions: [{type: OrphanedResourceWarning}]}}
- case: ApplicationSet up to date
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {generation: 2}, status: {conditions: [{type: ErrorOccurred, status: "False"}, {type: ResourcesUpToDate, status: "True"}, {type: RolloutProgressing, status: "False"}]}}
- case: ApplicationSet in a progressive sync
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {generation: 2}, status: {conditions: [{type: ResourcesUpToDate, status: "True"}, {type: RolloutProgressing, status: "True"}]}}
- case: ApplicationSet with an error
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {generation: 2}, status: {conditions: [{type: ErrorOccurred, status: "True"}]}}
- case: ApplicationSet whose generator failed
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {generation: 2}, status: {conditions: [{type: ParametersGenerated, status: "False"}]}}
