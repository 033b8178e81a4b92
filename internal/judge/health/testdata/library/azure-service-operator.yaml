- case: ResourceGroup, provisioned
  expect: Current
  object:
    apiVersion: resources.azure.com/v1
    kind: ResourceGroup
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: ResourceGroup, provisioned for an older generation
  expect: InProgress
  object:
    apiVersion: resources.azure.com/v1
    kind: ResourceGroup
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 1}]}
- case: ResourceGroup, reconciling
  expect: InProgress
  object:
    apiVersion: resources.azure.com/v1
    kind: ResourceGroup
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "False", reason: Reconciling, observedGeneration: 2, severity: Info}]}
- case: ResourceGroup, retrying
  expect: InProgress
  object:
    apiVersion: resources.azure.com/v1
    kind: ResourceGroup
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Ready, status: "False", reason: ReferenceNotFound, observedGeneration: 2, severity: Warning}
- case: ResourceGroup, refused by Azure
  expect: Failed
  object:
    apiVersion: resources.azure.com/v1
    kind: ResourceGroup
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "False", reason: BadRequest, observedGeneration: 2, severity: Error}]}
- case: ResourceGroup, no status
  expect: InProgress
  object:
    apiVersion: resources.azure.com/v1
    kind: ResourceGroup
    metadata: {generation: 2}
- case: RoleAssignment, provisioned
  expect: Current
  object:
    apiVersion: authorization.azure.com/v1
    kind: RoleAssignment
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: Redis, provisioned
  expect: Current
  object:
    apiVersion: cache.azure.com/v1
    kind: Redis
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: VirtualMachine, provisioned
  expect: Current
  object:
    apiVersion: compute.azure.com/v1
    kind: VirtualMachine
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: Registry, provisioned
  expect: Current
  object:
    apiVersion: containerregistry.azure.com/v1
    kind: Registry
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: ManagedCluster, provisioned
  expect: Current
  object:
    apiVersion: containerservice.azure.com/v1
    kind: ManagedCluster
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: FlexibleServer, provisioned
  expect: Current
  object:
    apiVersion: dbformysql.azure.com/v1
    kind: FlexibleServer
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: FlexibleServer, provisioned
  expect: Current
  object:
    apiVersion: dbforpostgresql.azure.com/v1
    kind: FlexibleServer
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: DatabaseAccount, provisioned
  expect: Current
  object:
    apiVersion: documentdb.azure.com/v1
    kind: DatabaseAccount
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: Namespace, provisioned
  expect: Current
  object:
    apiVersion: eventhub.azure.com/v1
    kind: Namespace
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: Vault, provisioned
  expect: Current
  object:
    apiVersion: keyvault.azure.com/v1
    kind: Vault
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: UserAssignedIdentity, provisioned
  expect: Current
  object:
    apiVersion: managedidentity.azure.com/v1
    kind: UserAssignedIdentity
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: VirtualNetwork, provisioned
  expect: Current
  object:
    apiVersion: network.azure.com/v1
    kind: VirtualNetwork
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: Namespace, provisioned
  expect: Current
  object:
    apiVersion: servicebus.azure.com/v1
    kind: Namespace
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: Server, provisioned
  expect: Current
  object:
    apiVersion: sql.azure.com/v1
    kind: Server
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
- case: StorageAccount, provisioned
  expect: Current
  object:
    apiVersion: storage.azure.com/v1
    kind: StorageAccount
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: 2}]}
