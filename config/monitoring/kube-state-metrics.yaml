# Values for the kube-state-metrics chart. Helm replaces lists, so append these entries to those for Flux's own kinds.
rbac:
  extraRules:
    - apiGroups: [health.fluxaddons.io]
      resources: [helmreleasehealths]
      verbs: [list, watch]
customResourceState:
  enabled: true
  config:
    spec:
      resources:
        - groupVersionKind:
            group: health.fluxaddons.io
            version: v1alpha1
            kind: HelmReleaseHealth
          resourcePlural: helmreleasehealths
          metricNamePrefix: gotk
          metrics:
            - name: resource_info
              help: The current state of a HelmReleaseHealth.
              each:
                type: Info
                info:
                  labelsFromPath:
                    name: [metadata, name]
              labelsFromPath:
                exported_namespace: [metadata, namespace]
                ready: [status, conditions, "[type=Ready]", status]
                healthy: [status, conditions, "[type=Healthy]", status]
                suspended: [spec, suspend]
                revision: [status, release, chartVersion]
                release: [spec, helmReleaseRef, name]
