# Put this into the chart's templates/. Each revision gets a new Job, and its gate opens only once that has succeeded.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-smoke-{{ .Release.Revision }}
spec:
  backoffLimit: 3
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: test
          image: registry.example.com/smoke-test:{{ .Chart.AppVersion | default "1" }}
          args: ["http://{{ .Release.Name }}/healthz"]
