- case: PipelineRun that succeeded
  expect: Current
  object: {apiVersion: tekton.dev/v1, kind: PipelineRun, metadata: {generation: 2}, status: {conditions: [{type: Succeeded, status: "True"}]}}
- case: TaskRun that succeeded
  expect: Current
  object: {apiVersion: tekton.dev/v1, kind: TaskRun, metadata: {generation: 2}, status: {conditions: [{type: Succeeded, status: "True"}]}}
- case: CustomRun that succeeded
  expect: Current
  object: {apiVersion: tekton.dev/v1, kind: CustomRun, metadata: {generation: 2}, status: {conditions: [{type: Succeeded, status: "True"}]}}
- case: PipelineRun running
  expect: InProgress
  object: {apiVersion: tekton.dev/v1, kind: PipelineRun, metadata: {generation: 2}, status: {conditions: [{type: Succeeded, status: "Unknown", reason: Running}]}}
- case: PipelineRun cancelled
  expect: Failed
  object: {apiVersion: tekton.dev/v1, kind: PipelineRun, metadata: {generation: 2}, status: {conditions: [{type: Succeeded, status: "False", reason: Cancelled}]}}
