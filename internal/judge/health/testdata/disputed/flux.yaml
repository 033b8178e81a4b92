- id: image.toolkit.fluxcd.io/ImagePolicy/testdata/degraded.yaml
  reason: Flux uses DependencyNotReady for a wait on another object, and the controller is still retrying, so this is InProgress.
