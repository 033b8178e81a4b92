- id: astra.netapp.io/ExecHook/testdata/progressing_nostatus.yaml
  reason: The CRD gives ExecHook a status with no fields, so a hook without status is not waiting for anything.
