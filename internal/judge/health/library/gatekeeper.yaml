# Each Gatekeeper pod reports for itself in status.byPod, and all must have taken up this generation.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: gatekeeper
  annotations:
    health.fluxaddons.io/source: https://github.com/open-policy-agent/gatekeeper
spec:
  healthCheckExprs:
    - apiVersion: templates.gatekeeper.sh/v1
      kind: ConstraintTemplate
      failed: >-
        status.byPod.exists(p, p.?observedGeneration.orValue(0) >= metadata.generation &&
        size(p.?errors.orValue([])) > 0)
      current: >-
        status.created && size(status.byPod) > 0 &&
        status.byPod.all(p, p.?observedGeneration.orValue(0) >= metadata.generation)
      message: status.byPod.map(p, has(p.errors), p.errors[0].message)[?0].orValue('')
    - apiVersion: constraints.gatekeeper.sh/v1beta1
      failed: >-
        status.byPod.exists(p, p.?observedGeneration.orValue(0) >= metadata.generation &&
        size(p.?errors.orValue([])) > 0)
      current: >-
        size(status.byPod) > 0 && status.byPod.all(p, p.?enforced.orValue(false) &&
        p.?observedGeneration.orValue(0) >= metadata.generation)
      message: status.byPod.map(p, has(p.errors), p.errors[0].message)[?0].orValue('')
    - apiVersion: mutations.gatekeeper.sh/v1
      failed: >-
        status.byPod.exists(p, p.?observedGeneration.orValue(0) >= metadata.generation &&
        size(p.?errors.orValue([])) > 0)
      current: >-
        size(status.byPod) > 0 && status.byPod.all(p, p.?enforced.orValue(false) &&
        p.?observedGeneration.orValue(0) >= metadata.generation)
      message: status.byPod.map(p, has(p.errors), p.errors[0].message)[?0].orValue('')
    - apiVersion: expansion.gatekeeper.sh/v1alpha1
      kind: ExpansionTemplate
      failed: >-
        status.byPod.exists(p, p.?observedGeneration.orValue(0) >= metadata.generation &&
        size(p.?errors.orValue([])) > 0)
      current: >-
        size(status.byPod) > 0 && status.byPod.all(p, p.?observedGeneration.orValue(0) >= metadata.generation)
      message: status.byPod.map(p, has(p.errors), p.errors[0].message)[?0].orValue('')
    - {apiVersion: syncset.gatekeeper.sh/v1alpha1, kind: SyncSet, current: "true", ignoreObservedGeneration: true}
