- case: ServiceInstance, provisioned
  expect: Current
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Succeeded, status: "True", reason: Created, observedGeneration: 2}
        - {type: Ready, status: "True", observedGeneration: 2}
- case: ServiceInstance, provisioned for an older generation
  expect: InProgress
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Succeeded, status: "True", reason: Created, observedGeneration: 1}
        - {type: Ready, status: "True", observedGeneration: 2}
- case: ServiceInstance, updating
  expect: InProgress
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Succeeded, status: "False", reason: UpdateInProgress, observedGeneration: 2}
        - {type: Ready, status: "True", observedGeneration: 2}
- case: ServiceInstance, blocked
  expect: InProgress
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
    status: {conditions: [{type: Succeeded, status: "False", reason: Blocked, observedGeneration: 2}]}
- case: ServiceInstance, the update failed
  expect: Failed
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Succeeded, status: "False", reason: UpdateFailed, observedGeneration: 2}
        - {type: Ready, status: "True", observedGeneration: 2}
- case: ServiceInstance, sharing failed
  expect: Failed
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Succeeded, status: "True", reason: Created, observedGeneration: 2}
        - {type: Ready, status: "True", observedGeneration: 2}
        - {type: Shared, status: "False", reason: ShareFailed}
- case: ServiceInstance, no status
  expect: InProgress
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: {generation: 2}
- case: ServiceBinding, provisioned
  expect: Current
  object:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceBinding
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Succeeded, status: "True", reason: Created, observedGeneration: 2}
        - {type: Ready, status: "True", observedGeneration: 2}
