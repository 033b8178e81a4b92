{{- range $name, $spec := .Values.profiles }}
---
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthProfile
metadata:
  name: {{ $name | quote }}
  labels:
    app.kubernetes.io/name: helm-health-controller
    app.kubernetes.io/managed-by: Helm
  {{- if not ($.Capabilities.APIVersions.Has "health.fluxaddons.io/v1alpha1/HealthProfile") }}
  {{- /* Helm cannot make an object before its CRD, so the first time it is a hook. The next upgrade adopts it. */}}
  annotations:
    helm.sh/hook: post-install,post-upgrade
    meta.helm.sh/release-name: {{ $.Release.Name | quote }}
    meta.helm.sh/release-namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
spec: {{ toJson $spec }}
{{- end }}
