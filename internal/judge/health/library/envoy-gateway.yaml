# Policies report per ancestor, and before 1.0 in status.conditions.
# One whose target does not exist has no ancestors, and enforces nothing.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: envoy-gateway
  annotations:
    health.fluxaddons.io/source: https://github.com/envoyproxy/gateway
spec:
  healthCheckExprs:
    - &policy
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: BackendTrafficPolicy
      inProgress: >-
        status.?ancestors.orValue([status]).exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.?ancestors.orValue([status]).exists(a,
          a.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'Programmed'] && c.status == 'False'))
      current: >-
        (has(status.conditions) || size(status.ancestors) > 0) && status.?ancestors.orValue([status]).all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.?ancestors.orValue([status]).map(a, a.?conditions.orValue([])
          .filter(c, c.type in ['Accepted', 'Programmed'] && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - {<<: *policy, kind: ClientTrafficPolicy}
    - {<<: *policy, kind: EnvoyExtensionPolicy}
    - {<<: *policy, kind: EnvoyPatchPolicy}
    - {<<: *policy, kind: SecurityPolicy}
    # Only recent releases write a status here.
    - apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      inProgress: >-
        statusOrEmpty.?ancestors.orValue([]).exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        statusOrEmpty.?ancestors.orValue([]).exists(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'False'))
      current: >-
        statusOrEmpty.?ancestors.orValue([]).all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        statusOrEmpty.?ancestors.orValue([]).map(a, a.?conditions.orValue([])
          .filter(c, c.type == 'Accepted' && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: Backend
      inProgress: >-
        status.conditions.exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Accepted' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Accepted' && c.status == 'True')
    - {apiVersion: gateway.envoyproxy.io/v1alpha1, kind: HTTPRouteFilter, current: "true", ignoreObservedGeneration: true}
