# The forerunner of External Secrets writes SUCCESS, or ERROR and the cause, into one string.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: kubernetes-external-secrets
  annotations:
    health.fluxaddons.io/source: https://github.com/external-secrets/kubernetes-external-secrets
spec:
  healthCheckExprs:
    - apiVersion: kubernetes-client.io/v1
      kind: ExternalSecret
      failed: status.status.startsWith('ERROR')
      current: status.status == 'SUCCESS'
      message: status.status
