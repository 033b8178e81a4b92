# Security context constraints are admission settings with no status.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: openshift-security
  annotations:
    health.fluxaddons.io/source: https://github.com/openshift/api
spec:
  healthCheckExprs:
    - {apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, current: "true", ignoreObservedGeneration: true}
