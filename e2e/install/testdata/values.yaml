image: {repository: example.com/mine, tag: v9, pullPolicy: Always}
imagePullSecrets: [{name: pull-secret}]
replicas: 2
multitenancy: {enabled: true, defaultServiceAccount: tenant}
extraArgs: [--concurrent=9]
resources: {limits: {memory: 3Gi}}
podAnnotations: {note: annotated}
# The API server would refuse a Deployment whose selector lost its label.
podLabels: {team: platform, app: other}
nodeSelector: {pool: system}
tolerations: [{key: dedicated, operator: Exists}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]
priorityClassName: system-cluster-critical
