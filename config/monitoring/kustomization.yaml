apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: flux-system
resources:
  - podmonitor.yaml
  - alerts.yaml
configMapGenerator:
  - name: helm-health-controller-dashboard
    files:
      - helm-health.json=dashboard.json
    options:
      disableNameSuffixHash: true
      labels:
        grafana_dashboard: "1"
      annotations:
        # Flux would otherwise substitute the dashboard's own variables.
        kustomize.toolkit.fluxcd.io/substitute: disabled
