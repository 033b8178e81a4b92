# The policy controller reports on routes, rate limits and egress networks. The other policy kinds have no status.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: linkerd
  annotations:
    health.fluxaddons.io/source: https://github.com/linkerd/linkerd2
spec:
  healthCheckExprs:
    - apiVersion: policy.linkerd.io/v1beta3
      kind: HTTPRoute
      inProgress: >-
        status.parents.exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.parents.exists(a,
          a.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'ResolvedRefs'] && c.status == 'False'))
      current: >-
        size(status.parents) > 0 && status.parents.all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.parents.map(a, a.?conditions.orValue([])
          .filter(c, c.type in ['Accepted', 'ResolvedRefs'] && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - &accepted
      apiVersion: policy.linkerd.io/v1alpha1
      kind: EgressNetwork
      failed: status.conditions.exists(c, c.type == 'Accepted' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Accepted' && c.status == 'True')
    - {<<: *accepted, kind: HTTPLocalRateLimitPolicy}
    - {apiVersion: linkerd.io/v1alpha2, kind: ServiceProfile, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.linkerd.io/v1alpha1, kind: AuthorizationPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.linkerd.io/v1alpha1, kind: MeshTLSAuthentication, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.linkerd.io/v1alpha1, kind: NetworkAuthentication, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.linkerd.io/v1beta3, kind: Server, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: policy.linkerd.io/v1beta1, kind: ServerAuthorization, current: "true", ignoreObservedGeneration: true}
