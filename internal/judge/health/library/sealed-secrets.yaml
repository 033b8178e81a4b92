# Synced says whether the Secret was unsealed. A controller run with --update-status=false writes
# nothing, and its SealedSecrets need a rule of the user's own.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: sealed-secrets
  annotations:
    health.fluxaddons.io/source: https://github.com/bitnami-labs/sealed-secrets
spec:
  healthCheckExprs:
    - apiVersion: bitnami.com/v1alpha1
      kind: SealedSecret
      failed: status.conditions.exists(c, c.type == 'Synced' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Synced' && c.status == 'True')
