- case: VerticalPodAutoscaler with a recommendation
  expect: Current
  object: {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {generation: 2}, status: {conditions: [{type: RecommendationProvided, status: "True"}]}}
- case: VerticalPodAutoscaler for a workload with no pods
  expect: Current
  object: {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {generation: 2}, status: {conditions: [{type: RecommendationProvided, status: "False"}, {type: NoPodsMatched, status: "True"}]}}
- case: VerticalPodAutoscaler not seen yet
  expect: InProgress
  object: {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {generation: 2}, status: {}}
- case: VerticalPodAutoscaler with an unsupported target
  expect: Failed
  object: {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {generation: 2}, status: {conditions: [{type: RecommendationProvided, status: "False"}, {type: ConfigUnsupported, status: "True"}]}}
