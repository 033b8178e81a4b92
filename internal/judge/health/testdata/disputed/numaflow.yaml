- id: numaflow.numaproj.io/Pipeline/testdata/degraded.yaml
  reason: The operator gives the reason Progressing while the daemon Deployment rolls out, which is normal work.
- id: numaflow.numaproj.io/InterStepBufferService/testdata/degraded.yaml
  reason: Every new buffer service waits for its pods with this condition, which is normal work.
