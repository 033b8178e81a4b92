{{- /* The chart is config/default, adjusted by the values. */ -}}
{{- range $document := .Files.Get "generated/default.yaml" | splitList "\n---\n" }}
  {{- $object := fromYaml $document }}
  {{- if $object.metadata.namespace }}
    {{- $_ := set $object.metadata "namespace" $.Release.Namespace }}
  {{- end }}
  {{- range $object.subjects }}
    {{- if .namespace }}
      {{- $_ := set . "namespace" $.Release.Namespace }}
    {{- end }}
  {{- end }}

  {{- if eq $object.kind "CustomResourceDefinition" }}
    {{- /* Helm upgrades a template, which it would not do for a file in crds/. Deleting it would delete every gate. */}}
    {{- $_ := set $object.metadata.annotations "helm.sh/resource-policy" "keep" }}
  {{- else if eq $object.kind "Deployment" }}
    {{- include "helm-health-controller.adjustDeployment" (list $object $) }}
  {{- else if $.Values.multitenancy.enabled }}
    {{- $reader := $.Files.Get "generated/multi-tenant-reader.yaml" | fromYaml }}
    {{- if and (eq $object.kind $reader.kind) (eq $object.metadata.name $reader.metadata.name) }}
      {{- $_ := set $object "rules" $reader.rules }}
    {{- end }}
  {{- end }}
---
{{ toYaml $object }}
{{- end }}
