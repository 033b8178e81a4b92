# An instance is adopted by a provider, advertised, and at last found in DNS. Lookups fail until the records have
# spread.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: proclaim
  annotations:
    health.fluxaddons.io/source: https://github.com/dogmatiq/proclaim
spec:
  healthCheckExprs:
    - apiVersion: proclaim.dogmatiq.io/v1
      kind: DNSSDServiceInstance
      failed: >-
        status.conditions.exists(c, c.type == 'Adopted' && c.status == 'False') ||
        status.conditions.exists(c, c.?reason.orValue('') in ['AdvertiseError', 'UnadvertiseError'])
      current: >-
        status.conditions.exists(c, c.type == 'Discoverable' && c.status == 'True') &&
        !status.conditions.exists(c, c.type == 'Advertised' && c.status == 'False') &&
        !status.conditions.exists(c, c.type == 'Discoverable' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
