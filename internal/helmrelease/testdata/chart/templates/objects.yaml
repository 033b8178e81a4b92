apiVersion: v1
kind: Secret
metadata:
  name: credentials
stringData:
  password: hunter2
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sample:read
  namespace: {{ .Release.Namespace }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  ttlSecondsAfterFinished: 0
  template:
    spec: {restartPolicy: Never, containers: [{name: migrate, image: example.com/migrate}]}
{{- range list "pre-install" "post-upgrade" "test" "pre-delete" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ . }}
  annotations:
    helm.sh/hook: {{ . }}
{{- end }}
