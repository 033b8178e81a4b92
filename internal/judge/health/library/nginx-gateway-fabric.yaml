# Policies report per ancestor and filters per controller.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: nginx-gateway-fabric
  annotations:
    health.fluxaddons.io/source: https://github.com/nginx/nginx-gateway-fabric
spec:
  healthCheckExprs:
    - &policy
      apiVersion: gateway.nginx.org/v1alpha1
      kind: ClientSettingsPolicy
      inProgress: >-
        status.ancestors.exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.ancestors.exists(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'False'))
      current: >-
        size(status.ancestors) > 0 && status.ancestors.all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.ancestors.map(a, a.?conditions.orValue([])
          .filter(c, c.type == 'Accepted' && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - {<<: *policy, kind: ProxySettingsPolicy}
    - {<<: *policy, kind: RateLimitPolicy}
    - {<<: *policy, kind: SnippetsPolicy}
    - {<<: *policy, kind: UpstreamSettingsPolicy}
    - {<<: *policy, apiVersion: gateway.nginx.org/v1alpha2, kind: ObservabilityPolicy}
    - &filter
      apiVersion: gateway.nginx.org/v1alpha1
      kind: SnippetsFilter
      inProgress: >-
        status.controllers.exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.controllers.exists(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'False'))
      current: >-
        size(status.controllers) > 0 && status.controllers.all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.controllers.map(a, a.?conditions.orValue([])
          .filter(c, c.type == 'Accepted' && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - {<<: *filter, kind: AuthenticationFilter}
    - apiVersion: gateway.nginx.org/v1alpha1
      kind: NginxGateway
      inProgress: >-
        status.conditions.exists(c, c.type == 'Valid' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Valid' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Valid' && c.status == 'True')
    - {apiVersion: gateway.nginx.org/v1alpha2, kind: NginxProxy, current: "true", ignoreObservedGeneration: true}
