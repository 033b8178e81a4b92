- case: BackendConfig, an empty status
  expect: Current
  object:
    apiVersion: cloud.google.com/v1
    kind: BackendConfig
    metadata: {generation: 2}
    status: {}
- case: ServiceAttachment, published
  expect: Current
  object:
    apiVersion: networking.gke.io/v1
    kind: ServiceAttachment
    metadata: {generation: 2}
    status: {serviceAttachmentURL: projects/p/serviceAttachments/a}
- case: ServiceAttachment, not published yet
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: ServiceAttachment
    metadata: {generation: 2}
    status: {}
- case: ServiceAttachment, no status
  expect: InProgress
  object:
    apiVersion: networking.gke.io/v1
    kind: ServiceAttachment
    metadata: {generation: 2}
