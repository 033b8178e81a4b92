# Put this into the chart's templates/. Argo Rollouts runs the query, and the gate opens once the run is Successful.
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata:
  name: {{ .Release.Name }}-errors-{{ .Release.Revision }}
spec:
  metrics:
    - name: error-rate
      initialDelay: 1m
      interval: 1m
      count: 5
      successCondition: result[0] < 0.01
      provider:
        prometheus:
          address: http://prometheus.monitoring:9090
          query: sum(rate(http_errors_total{app="{{ .Release.Name }}"}[1m])) / sum(rate(http_requests_total{app="{{ .Release.Name }}"}[1m]))
