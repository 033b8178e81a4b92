- case: Kiali, reconciled
  expect: Current
  object:
    apiVersion: kiali.io/v1alpha1
    kind: Kiali
    metadata: {generation: 1}
    status: {conditions: [{type: Failure, status: "False"}, {type: Running, status: "True", reason: Successful}, {type: Successful, status: "True", reason: Successful}]}
- case: Kiali, a run failed
  expect: Failed
  object:
    apiVersion: kiali.io/v1alpha1
    kind: Kiali
    metadata: {generation: 1}
    status: {conditions: [{type: Running, status: "False", reason: Running}, {type: Failure, status: "True", reason: Failed}]}
- case: Kiali, an older operator
  expect: Current
  object:
    apiVersion: kiali.io/v1alpha1
    kind: Kiali
    metadata: {generation: 1}
    status: {conditions: [{type: Running, status: "True", reason: Successful}]}
- case: Kiali, running
  expect: InProgress
  object:
    apiVersion: kiali.io/v1alpha1
    kind: Kiali
    metadata: {generation: 1}
    status: {conditions: [{type: Running, status: "True", reason: Running}]}
- case: Kiali, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: kiali.io/v1alpha1
    kind: Kiali
    metadata: {generation: 1}
- case: OSSMConsole, reconciled
  expect: Current
  object:
    apiVersion: kiali.io/v1alpha1
    kind: OSSMConsole
    metadata: {generation: 1}
    status: {conditions: [{type: Failure, status: "False"}, {type: Running, status: "True", reason: Successful}, {type: Successful, status: "True", reason: Successful}]}
- case: OSSMConsole, a run failed
  expect: Failed
  object:
    apiVersion: kiali.io/v1alpha1
    kind: OSSMConsole
    metadata: {generation: 1}
    status: {conditions: [{type: Running, status: "False", reason: Running}, {type: Failure, status: "True", reason: Failed}]}
