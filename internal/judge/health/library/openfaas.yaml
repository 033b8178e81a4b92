# Ready means that the Deployment was written and Healthy that a replica serves. Having no replicas is fine only for a
# function that opts in to scaling to zero.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: openfaas
  annotations:
    health.fluxaddons.io/source: https://github.com/openfaas/faas-netes
spec:
  healthCheckExprs:
    - apiVersion: openfaas.com/v1
      kind: Function
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Stalled' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) &&
        (status.?conditions.orValue([]).exists(c, c.type == 'Healthy' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) ||
        (status.?replicas.orValue(0) == 0 && spec.?labels[?'com.openfaas.scale.zero'].orValue('') == 'true'))
    - {apiVersion: openfaas.com/v1, kind: Profile, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: iam.openfaas.com/v1, kind: JwtIssuer, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: iam.openfaas.com/v1, kind: Policy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: iam.openfaas.com/v1, kind: Role, current: "true", ignoreObservedGeneration: true}
