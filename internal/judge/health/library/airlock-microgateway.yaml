# The policies report per ancestor, as the Gateway API prescribes. The kinds that policies refer to have no status.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: airlock-microgateway
  annotations:
    health.fluxaddons.io/source: https://github.com/airlock/microgateway
spec:
  healthCheckExprs:
    - &policy
      apiVersion: microgateway.airlock.com/v1alpha1
      kind: AccessControlPolicy
      inProgress: >-
        status.ancestors.exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.ancestors.exists(a,
          a.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'ResolvedRefs'] && c.status == 'False'))
      current: >-
        size(status.ancestors) > 0 && status.ancestors.all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.ancestors.map(a, a.?conditions.orValue([])
          .filter(c, c.type in ['Accepted', 'ResolvedRefs'] && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - {<<: *policy, kind: ContentSecurityPolicy}
    - {<<: *policy, kind: CustomResponsePolicy}
    - {<<: *policy, kind: EnvoyExtensionPolicy}
    - {<<: *policy, kind: ICAPPolicy}
    - {<<: *policy, kind: LogMaskingPolicy}
    - {<<: *policy, kind: RateLimitPolicy}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: APIProtection, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: AccessControl, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: CSRFProtection, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: ContentSecurity, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: CustomResponse, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: DenyRules, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: EnvoyCluster, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: EnvoyHTTPFilter, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: GatewayParameters, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: GraphQL, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: HeaderRewrites, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: ICAPProvider, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: IdentityPropagation, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: JWKS, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: JWT, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: Limits, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: OIDCProvider, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: OIDCRelyingParty, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: OpenAPI, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: Parser, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: RedisProvider, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: SessionHandling, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: Telemetry, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: microgateway.airlock.com/v1alpha1, kind: TokenExchange, current: "true", ignoreObservedGeneration: true}
