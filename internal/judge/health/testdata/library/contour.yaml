- case: ExtensionService, Valid is True
  expect: Current
  object:
    apiVersion: projectcontour.io/v1alpha1
    kind: ExtensionService
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True", observedGeneration: 2}]}
- case: ExtensionService, Valid is False
  expect: Failed
  object:
    apiVersion: projectcontour.io/v1alpha1
    kind: ExtensionService
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "False", reason: ErrorPresent, observedGeneration: 2}]}
- case: ExtensionService, Valid is Unknown
  expect: InProgress
  object:
    apiVersion: projectcontour.io/v1alpha1
    kind: ExtensionService
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: Unknown, observedGeneration: 2}]}
- case: ExtensionService, status of an older generation
  expect: InProgress
  object:
    apiVersion: projectcontour.io/v1alpha1
    kind: ExtensionService
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True", observedGeneration: 1}]}
- case: ExtensionService, no status
  expect: InProgress
  object:
    apiVersion: projectcontour.io/v1alpha1
    kind: ExtensionService
    metadata: {generation: 2}
- case: HTTPProxy, valid
  expect: Current
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True", observedGeneration: 2}], currentStatus: valid}
- case: HTTPProxy, valid, without conditions
  expect: Current
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
    status: {currentStatus: valid}
- case: HTTPProxy, valid for an older generation
  expect: InProgress
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True", observedGeneration: 1}], currentStatus: valid}
- case: HTTPProxy, the default status
  expect: InProgress
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
    status: {currentStatus: NotReconciled, description: Waiting for controller}
- case: HTTPProxy, invalid
  expect: Failed
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Valid, status: "False", reason: ErrorPresent, observedGeneration: 2, errors: [{message: no such Service}]}
      currentStatus: invalid
- case: HTTPProxy, orphaned
  expect: Failed
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
    status: {currentStatus: orphaned}
- case: HTTPProxy, no status
  expect: InProgress
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: {generation: 2}
