// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"

	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
)

const auditLog = "audit.log"

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - {level: None, users: ["system:apiserver", ` + controllerManagerUser + `]}
  - {level: Metadata}
`

// AuditEvents returns the requests that a user has made so far, oldest first; it needs ClusterOptions.Audit.
// A watch appears when it starts, at the stage ResponseStarted, and again when it ends.
func (c *Cluster) AuditEvents(user string) ([]auditv1.Event, error) {
	log, err := os.ReadFile(c.file(auditLog))
	if err != nil {
		return nil, err
	}
	var events []auditv1.Event
	for line := range bytes.Lines(log) {
		// The last line may still be on its way.
		if !bytes.HasSuffix(line, []byte("\n")) || !bytes.Contains(line, []byte(user)) {
			continue
		}
		var event auditv1.Event
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, fmt.Errorf("reading the audit log: %w", err)
		}
		if event.User.Username == user {
			events = append(events, event)
		}
	}
	return events, nil
}
