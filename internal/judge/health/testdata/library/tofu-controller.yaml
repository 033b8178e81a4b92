- case: Terraform applied
  expect: Current
  object: {apiVersion: infra.contrib.fluxcd.io/v1alpha2, kind: Terraform, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", reason: NoDrift}]}}
- case: Terraform with a plan to approve
  expect: InProgress
  object: {apiVersion: infra.contrib.fluxcd.io/v1alpha2, kind: Terraform, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "Unknown", reason: TerraformPlannedWithChanges}]}}
- case: Terraform waiting for a dependency
  expect: InProgress
  object: {apiVersion: infra.contrib.fluxcd.io/v1alpha2, kind: Terraform, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: DependencyNotReady}]}}
- case: Terraform that drifted
  expect: Failed
  object: {apiVersion: infra.contrib.fluxcd.io/v1alpha2, kind: Terraform, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: DriftDetected}]}}
- case: Terraform planning at its interval
  expect: InProgress serving
  object:
    apiVersion: infra.contrib.fluxcd.io/v1alpha2
    kind: Terraform
    metadata: {generation: 1}
    spec: {}
    status: {lastAppliedRevision: a, conditions: [{type: Ready, status: "Unknown", reason: Progressing}]}
- case: Terraform that is about to correct its drift
  expect: InProgress serving
  object:
    apiVersion: infra.contrib.fluxcd.io/v1alpha2
    kind: Terraform
    metadata: {generation: 1}
    spec: {approvePlan: auto}
    status: {lastAppliedRevision: a, conditions: [{type: Ready, status: "False", reason: DriftDetected}]}
