- id: assert/PerconaServerMySQL-00688
  reason: The object is quoted without its spec, so nothing shows that the pause was asked for.
- id: assert/PodChaos-944a8
  reason: A miss. Its records end as Not Injected, which is also how they begin, and only the operator knows the difference.
- id: issue/Kubegres-i6
  reason: Its status tells of no state. In a cluster the StatefulSets that it owns decide, and the corpus has none.
- id: nostatus/ClusterOutput
  reason: &silent Only its CRD shows that it never reports a status. With the CRD it passes, and the corpus has none.
- id: nostatus/FluentbitAgent
  reason: *silent
- id: nostatus/SriovNetworkNodePolicy
  reason: *silent
