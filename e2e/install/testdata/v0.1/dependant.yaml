# The expression that users of release 0.1 have in their repositories. Never edit this.
dependsOn:
  - name: db
    readyExpr: >-
      dep.metadata.generation == dep.status.observedGeneration &&
      dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
        dep.metadata.?annotations['ready.health.fluxaddons.io/db'] ==
          optional.of(dep.status.history[0].digest + '@' + c.lastTransitionTime))
