- case: TridentBackendConfig, bound
  expect: Current
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentBackendConfig
    metadata: {generation: 1}
    status: {phase: Bound, lastOperationStatus: Success}
- case: TridentBackendConfig, unbound
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentBackendConfig
    metadata: {generation: 1}
    status: {phase: ""}
- case: TridentBackendConfig, an update failed
  expect: Failed
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentBackendConfig
    metadata: {generation: 1}
    status: {phase: Bound, lastOperationStatus: Failed}
- case: TridentBackendConfig, lost
  expect: Failed
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentBackendConfig
    metadata: {generation: 1}
    status: {phase: Lost, lastOperationStatus: Success}
- case: TridentOrchestrator, Installed
  expect: Current
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
    status: {status: Installed}
- case: TridentOrchestrator, Installing
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
    status: {status: Installing}
- case: TridentOrchestrator, Updating
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
    status: {status: Updating}
- case: TridentOrchestrator, Uninstalled
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
    status: {status: Uninstalled}
- case: TridentOrchestrator, Failed
  expect: Failed
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
    status: {status: Failed}
- case: TridentOrchestrator, Error
  expect: Failed
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
    status: {status: Error}
- case: TridentOrchestrator, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: {generation: 1}
- case: TridentConfigurator, Success
  expect: Current
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentConfigurator
    metadata: {generation: 1}
    status: {lastOperationStatus: Success}
- case: TridentConfigurator, Processing
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentConfigurator
    metadata: {generation: 1}
    status: {lastOperationStatus: Processing}
- case: TridentConfigurator, Failed
  expect: Failed
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentConfigurator
    metadata: {generation: 1}
    status: {lastOperationStatus: Failed}
- case: TridentConfigurator, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: trident.netapp.io/v1
    kind: TridentConfigurator
    metadata: {generation: 1}
