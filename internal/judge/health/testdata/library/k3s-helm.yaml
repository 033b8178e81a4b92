- case: HelmChartConfig, no status
  expect: Current
  object:
    apiVersion: helm.cattle.io/v1
    kind: HelmChartConfig
    metadata: {generation: 2}
