- case: DNSSDServiceInstance, discoverable
  expect: Current
  object:
    apiVersion: proclaim.dogmatiq.io/v1
    kind: DNSSDServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Adopted, status: "True", observedGeneration: 1}
        - {type: Advertised, status: "True", observedGeneration: 2}
        - {type: Discoverable, status: "True", observedGeneration: 2}
- case: DNSSDServiceInstance, discoverable for an older generation
  expect: InProgress
  object:
    apiVersion: proclaim.dogmatiq.io/v1
    kind: DNSSDServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Adopted, status: "True", observedGeneration: 1}
        - {type: Advertised, status: "True", observedGeneration: 2}
        - {type: Discoverable, status: "True", observedGeneration: 1}
- case: DNSSDServiceInstance, not in DNS yet
  expect: InProgress
  object:
    apiVersion: proclaim.dogmatiq.io/v1
    kind: DNSSDServiceInstance
    metadata: {generation: 2}
    status:
      conditions:
        - {type: Adopted, status: "True", observedGeneration: 1}
        - {type: Advertised, status: "True", observedGeneration: 2}
        - {type: Discoverable, status: "False", reason: NegativeBrowseResult, observedGeneration: 2}
- case: DNSSDServiceInstance, no provider serves the domain
  expect: Failed
  object:
    apiVersion: proclaim.dogmatiq.io/v1
    kind: DNSSDServiceInstance
    metadata: {generation: 2}
    status: {conditions: [{type: Adopted, status: "False", reason: InstanceIgnored, observedGeneration: 2}]}
- case: DNSSDServiceInstance, the provider refuses
  expect: Failed
  object:
    apiVersion: proclaim.dogmatiq.io/v1
    kind: DNSSDServiceInstance
    metadata: {generation: 2}
    status: {conditions: [{type: Advertised, status: Unknown, reason: AdvertiseError, observedGeneration: 2}]}
- case: DNSSDServiceInstance, no status
  expect: InProgress
  object:
    apiVersion: proclaim.dogmatiq.io/v1
    kind: DNSSDServiceInstance
    metadata: {generation: 2}
