# Ready=False means that an approver plugin refused the policy.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: cert-manager-approver-policy
  annotations:
    health.fluxaddons.io/source: https://github.com/cert-manager/approver-policy
spec:
  healthCheckExprs:
    - apiVersion: policy.cert-manager.io/v1alpha1
      kind: CertificateRequestPolicy
      inProgress: >-
        status.conditions.exists(c, c.type == 'Ready' &&
        c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
