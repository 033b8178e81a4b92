- id: gloo.solo.io/Settings/testdata/gloo-no-status.yaml
  reason: A working installation leaves Settings without a status, so waiting for one would block every Gloo release.
