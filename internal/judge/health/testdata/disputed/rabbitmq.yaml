- id: rabbitmq.com/Exchange/testdata/healthy.yaml
  reason: The operator sets observedGeneration on every successful declaration, so generation 3 with observedGeneration 1 is not yet declared.
