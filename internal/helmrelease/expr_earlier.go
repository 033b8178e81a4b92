// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

// The general texts of earlier releases. Users' clusters and files hold them, so they must not change.
const (
	// EarlierReadyExpr does not order the edits of one commit.
	EarlierReadyExpr = `dep.metadata.generation == dep.status.observedGeneration &&
dep.status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
(!(dep.metadata.?annotations['health.fluxaddons.io/gated'].hasValue() ||
    dep.metadata.?labels['health.fluxaddons.io/enabled'].orValue('') in ['true', 'mirror'] &&
    size(dep.metadata.name) <= 63 && !('health.fluxaddons.io/mirror-of' in dep.metadata.labels)) ||
  has(dep.status.conditions) && dep.status.?history[0].hasValue() &&
  dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
    dep.metadata.?annotations['ready.health.fluxaddons.io/' + dep.metadata.name] ==
      optional.of(dep.status.history[0].digest + '@' + c.lastTransitionTime)) &&
  [dep.status.history[0]].exists(h,
    dep.status.?lastAttemptedRevision.orValue(h.chartVersion) == h.chartVersion &&
    [dep.status.?lastAttemptedConfigDigest.orValue('')].exists(d,
      d == h.configDigest || d.split(':')[0] != h.configDigest.split(':')[0])))`

	// EarlierCurrent is the rule's current expression. It does not pass a release that was never installed and is suspended.
	EarlierCurrent = `!has(metadata.deletionTimestamp) &&
!status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True' ||
  c.type in ['Reconciling', 'Stalled'] && c.status == 'True') &&
(!(metadata.?annotations['health.fluxaddons.io/gated'].hasValue() ||
    metadata.?labels['health.fluxaddons.io/enabled'].orValue('') in ['true', 'mirror'] &&
    size(metadata.name) <= 63 && !('health.fluxaddons.io/mirror-of' in metadata.labels)) ||
  has(status.conditions) && status.?history[0].hasValue() &&
  status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
    metadata.?annotations['ready.health.fluxaddons.io/' + metadata.name] ==
      optional.of(status.history[0].digest + '@' + c.lastTransitionTime)) &&
  [status.history[0]].exists(h,
    status.?lastAttemptedRevision.orValue(h.chartVersion) == h.chartVersion &&
    [status.?lastAttemptedConfigDigest.orValue('')].exists(d,
      d == h.configDigest || d.split(':')[0] != h.configDigest.split(':')[0])))`
)
