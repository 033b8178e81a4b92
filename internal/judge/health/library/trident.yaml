# A backend keeps its phase when an update fails, so the outcome of the last operation counts too.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: trident
  annotations:
    health.fluxaddons.io/source: https://github.com/NetApp/trident
spec:
  healthCheckExprs:
    - apiVersion: trident.netapp.io/v1
      kind: TridentBackendConfig
      failed: status.?lastOperationStatus.orValue('') == 'Failed' || status.phase == 'Lost'
      current: status.phase == 'Bound' && status.lastOperationStatus == 'Success'
    - apiVersion: trident.netapp.io/v1
      kind: TridentOrchestrator
      failed: status.status in ['Failed', 'Error']
      current: status.status == 'Installed'
    - apiVersion: trident.netapp.io/v1
      kind: TridentConfigurator
      failed: status.lastOperationStatus == 'Failed'
      current: status.lastOperationStatus == 'Success'
      message: status.?message.orValue(status.lastOperationStatus)
