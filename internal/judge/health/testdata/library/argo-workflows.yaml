- case: Workflow whose phase is Succeeded
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {generation: 2}, status: {phase: Succeeded}}
- case: Workflow whose phase is Pending
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {generation: 2}, status: {phase: Pending}}
- case: Workflow whose phase is Running
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {generation: 2}, status: {phase: Running}}
- case: Workflow whose phase is Failed
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {generation: 2}, status: {phase: Failed}}
- case: Workflow whose phase is Error
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {generation: 2}, status: {phase: Error}}
- case: CronWorkflow that has run
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {generation: 2}, status: {lastScheduledTime: "2026-01-01T00:00:00Z", phase: Active}}
- case: CronWorkflow with a run under way
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {generation: 2}, status: {active: [{name: run}], phase: Active, conditions: []}}
- case: CronWorkflow with an invalid spec
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {generation: 2}, status: {conditions: [{type: SpecError, status: "True"}]}}
- case: CronWorkflow that cannot submit
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {generation: 2}, status: {conditions: [{type: SubmissionError, status: "True"}]}}
