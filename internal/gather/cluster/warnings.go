// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"encoding/json"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/fluxaddons/helm-health-controller/internal/judge"
)

const (
	// warningsEvery is how long one list of a namespace's Warning Events serves all who ask.
	warningsEvery = 4 * time.Second
	// warningsRefusedFor is the same after a refusal.
	warningsRefusedFor = 30 * time.Second
	warningsTimeout    = 3 * time.Second
	// warningsKept is how long a list that nobody asks for is kept.
	warningsKept = time.Minute
	maxWarnings  = 2000
)

// warningList is the last list of one namespace.
type warningList struct {
	mu       sync.Mutex
	until    time.Time
	warnings []judge.Warning
	expiry   *time.Timer
}

// Warnings returns the Warning Events of a namespace, and when to ask again. The
// result is shared, and must not be changed. They are polled because a watch
// would wake its users at each repeat. They only add detail, so a refusal gives
// none, and any other failure gives the last list.
func (c *Connection) Warnings(ctx context.Context, namespace string) (warnings []judge.Warning, until time.Time) {
	value, _ := c.warnings.LoadOrStore(namespace, &warningList{})
	list, _ := value.(*warningList)
	list.mu.Lock()
	defer list.mu.Unlock()
	if time.Now().Before(list.until) {
		return list.warnings, list.until
	}
	if list.expiry == nil {
		list.expiry = time.AfterFunc(warningsKept, func() { c.warnings.Delete(namespace) })
	}
	list.expiry.Reset(warningsKept)

	warnings, err := c.listWarnings(ctx, namespace)
	list.until = time.Now().Add(warningsEvery)
	if Refused(err) {
		list.warnings, list.until = nil, time.Now().Add(warningsRefusedFor)
	} else if err == nil {
		list.warnings = warnings
	}
	return list.warnings, list.until
}

func (c *Connection) listWarnings(ctx context.Context, namespace string) (warnings []judge.Warning, err error) {
	scope := eventsIn(namespace)
	request := c.request(scope, "").Param("fieldSelector", "type="+corev1.EventTypeWarning).Param("limit", strconv.Itoa(maxWarnings))
	err = c.do(ctx, scope.resourceName(), warningsTimeout, request, scope.action("list"), func(body decoder) error {
		_, err := body.page(func(raw rawObject) error {
			var event corev1.Event
			// A server need not keep to the limit.
			if len(warnings) < maxWarnings && json.Unmarshal(raw.body, &event) == nil {
				warnings = append(warnings, judge.WarningOf(&event))
			}
			return nil
		})
		return err
	})
	return warnings, err
}
