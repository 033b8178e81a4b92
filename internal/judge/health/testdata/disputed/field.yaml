- id: assert/PerconaServerMySQL-00688
  reason: The object is quoted without its spec, so nothing shows that the pause was asked for.
- id: assert/VerticaScrutinize-87530
  reason: A miss. Every step that it reports is True, and nothing shows that it is a task with a step still to come.
- id: issue/Kubegres-i6
  reason: Its status tells of no state. In a cluster the StatefulSets that it owns decide, and the corpus has none.
- id: nostatus/ClusterOutput
  reason: &silent Only its CRD shows that it never reports a status. With the CRD it passes, and the corpus has none.
- id: nostatus/FluentbitAgent
  reason: *silent
- id: nostatus/SriovNetworkNodePolicy
  reason: *silent
