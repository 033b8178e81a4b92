# Connections and logins have a valid flag. Secrets record the generation in lastGeneration; only newer operators add
# conditions.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: vault-secrets-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/hashicorp/vault-secrets-operator
spec:
  healthCheckExprs:
    - &valid
      apiVersion: secrets.hashicorp.com/v1beta1
      kind: VaultAuth
      inProgress: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: >-
        !status.valid
      current: status.valid
    - {<<: *valid, kind: VaultConnection}
    - {<<: *valid, kind: HCPAuth}
    - {<<: *valid, kind: SecretTransformation}
    - &secret
      apiVersion: secrets.hashicorp.com/v1beta1
      kind: VaultStaticSecret
      inProgress: status.lastGeneration > 0 && status.lastGeneration < metadata.generation
      failed: >-
        !status.?valid.orValue(true) ||
        status.?conditions.orValue([]).exists(c, c.type in ['Ready', 'Healthy', 'SecretSynced'] && c.status == 'False')
      current: status.lastGeneration == metadata.generation
    - {<<: *secret, kind: VaultDynamicSecret}
    - {<<: *secret, kind: VaultPKISecret}
    - {<<: *secret, kind: HCPVaultSecretsApp}
    - {apiVersion: secrets.hashicorp.com/v1beta1, kind: VaultAuthGlobal, current: "true", ignoreObservedGeneration: true}
