# Every state but Ready names a fault.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: iam-manager
  annotations:
    health.fluxaddons.io/source: https://github.com/keikoproj/iam-manager
spec:
  healthCheckExprs:
    - apiVersion: iammanager.keikoproj.io/v1alpha1
      kind: Iamrole
      failed: status.state in ['Error', 'PolicyNotAllowed', 'RolesMaxLimitReached', 'RoleNameNotAvailable']
      current: status.state == 'Ready'
      message: status.?errorDescription.orValue(status.state)
