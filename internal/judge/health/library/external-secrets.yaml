# Ready carries no generation, but syncedResourceVersion starts with the one last synced. Secrets that are written
# only once never advance it. Ready is also True when there is no Secret to merge into, and when the Secret was
# deleted because its source is gone.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: external-secrets
  annotations:
    health.fluxaddons.io/source: https://github.com/external-secrets/external-secrets
spec:
  healthCheckExprs:
    - &secret
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: >-
        status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
        !(c.?reason.orValue('') in ['SecretMissing', 'SecretDeleted', 'ResourceMissing', 'ResourceDeleted'])) &&
        (metadata.generation == 0 || !has(status.syncedResourceVersion) ||
        status.syncedResourceVersion.startsWith(string(metadata.generation) + '-') ||
        spec.?refreshPolicy.orValue('') == 'CreatedOnce' || spec.?target.?immutable.orValue(false) ||
        spec.?refreshPolicy.orValue('') != 'OnChange' && !spec.?refreshInterval.orValue('1h').matches('[1-9]'))
      serving: >-
        status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
        !c.?reason.orValue('').matches('(Missing|Deleted)$'))
      message: >-
        status.conditions.filter(c, c.type == 'Ready' && c.reason.matches('(Missing|Deleted)$'))
        .map(c, c.?message.orValue(c.reason))[0]
    - {<<: *secret, kind: PushSecret}
    - &store
      apiVersion: external-secrets.io/v1
      kind: SecretStore
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
    - {<<: *store, kind: ClusterSecretStore}
    # Older releases append Ready, PartiallyReady or NotReady and leave the others True: the last one counts.
    - &fanout
      apiVersion: external-secrets.io/v1
      kind: ClusterExternalSecret
      failed: >-
        size(status.?failedNamespaces.orValue([])) > 0 ||
        size(status.conditions) > 0 && [status.conditions[size(status.conditions) - 1]].exists(c,
        c.status == (c.type == 'Ready' ? 'False' : 'True'))
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
    - {<<: *fanout, kind: ClusterPushSecret}
    # Generators are configuration that an ExternalSecret reads.
    - {apiVersion: generators.external-secrets.io/v1alpha1, current: "true", ignoreObservedGeneration: true}
