- case: Iamrole, ready
  expect: Current
  object:
    apiVersion: iammanager.keikoproj.io/v1alpha1
    kind: Iamrole
    metadata: {generation: 2}
    status: {state: Ready}
- case: Iamrole, a forbidden policy
  expect: Failed
  object:
    apiVersion: iammanager.keikoproj.io/v1alpha1
    kind: Iamrole
    metadata: {generation: 2}
    status: {state: PolicyNotAllowed, errorDescription: action not allowed}
- case: Iamrole, no state yet
  expect: InProgress
  object:
    apiVersion: iammanager.keikoproj.io/v1alpha1
    kind: Iamrole
    metadata: {generation: 2}
    status: {retryCount: 0}
- case: Iamrole, no status
  expect: InProgress
  object:
    apiVersion: iammanager.keikoproj.io/v1alpha1
    kind: Iamrole
    metadata: {generation: 2}
