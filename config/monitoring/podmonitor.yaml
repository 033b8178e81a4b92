apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: helm-health-controller
spec:
  namespaceSelector:
    matchNames: [flux-system]
  selector:
    matchLabels:
      # Unlike the label app, this one is the same on every shard.
      app.kubernetes.io/name: helm-health-controller
  podMetricsEndpoints:
    - port: http-prom
      # The namespace label of a gate's series is the gate's, and must not give way to the Pod's.
      honorLabels: true
