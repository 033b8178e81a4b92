# Policies report status.compliant. A root Policy that is placed on no cluster has nothing to comply with.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: open-cluster-management-policy
  annotations:
    health.fluxaddons.io/source: https://github.com/open-cluster-management-io/governance-policy-propagator
spec:
  healthCheckExprs:
    - apiVersion: policy.open-cluster-management.io/v1
      kind: Policy
      failed: status.?compliant.orValue('') == 'NonCompliant'
      current: >-
        status.?compliant.orValue('') == 'Compliant' ||
        (status.?compliant.orValue('') == '' && size(status.?placement.orValue([])) > 0 &&
        size(status.?status.orValue([])) == 0)
    - &configuration-policy
      apiVersion: policy.open-cluster-management.io/v1
      kind: ConfigurationPolicy
      inProgress: status.?lastEvaluatedGeneration.orValue(metadata.generation) < metadata.generation
      failed: status.?compliant.orValue('') == 'NonCompliant'
      current: status.?compliant.orValue('') == 'Compliant'
    - {<<: *configuration-policy, kind: CertificatePolicy}
    - {<<: *configuration-policy, kind: PolicySet}
    - apiVersion: policy.open-cluster-management.io/v1beta1
      kind: OperatorPolicy
      failed: status.?compliant.orValue('') == 'NonCompliant'
      current: >-
        status.?compliant.orValue('') == 'Compliant' &&
        status.?conditions.orValue([]).exists(c, c.type == 'Compliant' && c.status == 'True')
    - {apiVersion: policy.open-cluster-management.io/v1, kind: PlacementBinding, current: "true", ignoreObservedGeneration: true}
    # Its status only records violations that it has acted on.
    - {apiVersion: policy.open-cluster-management.io/v1beta1, kind: PolicyAutomation, current: "true", ignoreObservedGeneration: true}
