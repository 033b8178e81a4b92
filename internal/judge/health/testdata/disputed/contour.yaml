- id: projectcontour.io/HTTPProxy/testdata/parent_child.yaml
  reason: Contour marks a proxy whose include is missing as invalid and answers 502 on that route.
