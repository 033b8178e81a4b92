// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestClosest(t *testing.T) {
	for word, want := range map[string]string{
		"bd": "db", "DB": "db", "dbb": "db", "postgers": "postgres", "pstgrs": "postgres", "postgres2": "postgres2", "web": "", "": "",
	} {
		NewWithT(t).Expect(Closest(word, []string{"db", "postgres", "postgres2"})).To(Equal(want), word)
	}
}
