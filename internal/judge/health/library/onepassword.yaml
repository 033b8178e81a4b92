# Ready is False only after an error, and has no reason.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: onepassword
  annotations:
    health.fluxaddons.io/source: https://github.com/1Password/onepassword-operator
spec:
  healthCheckExprs:
    - apiVersion: onepassword.com/v1
      kind: OnePasswordItem
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
