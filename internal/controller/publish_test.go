// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"context"
	"errors"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gate"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

// writeLog is a store that notes its writes, and fails those of one kind.
type writeLog struct {
	writes []string
	fails  string
}

func (l *writeLog) write(kind string) error {
	if l.writes = append(l.writes, kind); kind == l.fails {
		return errors.New("refused")
	}
	return nil
}

func (l *writeLog) writeStatus(_ context.Context, hrh *v1alpha1.HelmReleaseHealth) (*v1alpha1.HelmReleaseHealth, error) {
	return hrh, l.write("status")
}

func (l *writeLog) writeMarks(context.Context, *helmv2.HelmRelease, string, helmrelease.Marks) error {
	return l.write("marks")
}

func (l *writeLog) writeMirror(context.Context, *v1alpha1.HelmReleaseHealth) error {
	return l.write("mirror")
}

func TestPublishFailsClosed(t *testing.T) {
	seal, fault := helmrelease.Marks{Seal: "a"}, helmrelease.Marks{Fault: "a"}
	for name, tc := range map[string]struct {
		last        publisher
		has, wants  helmrelease.Marks
		fails, want string
	}{
		"the seal comes after Ready":           {wants: seal, want: "status marks mirror"},
		"and goes before it":                   {has: seal, wants: fault, want: "marks status mirror"},
		"no seal without the status":           {wants: seal, fails: "status", want: "status"},
		"no open mirror without the seal":      {wants: seal, fails: "marks", want: "status marks"},
		"a failed write does not stop closing": {has: seal, fails: "marks", want: "marks status mirror"},
		"the marks are as wanted":              {has: seal, wants: seal, want: "status mirror"},
		"our patch is not in the cache":        {last: publisher{marks: seal, marksOver: "7"}, wants: seal, want: "status mirror"},
		"closing does not wait for it":         {last: publisher{marks: seal, marksOver: "7"}, want: "marks status mirror"},
		"somebody has removed our marks":       {last: publisher{marks: seal, marksOver: "6"}, wants: seal, want: "status marks mirror"},
	} {
		in := gate.Input{Gate: &v1alpha1.HelmReleaseHealth{}, Release: &helmv2.HelmRelease{}}
		in.Gate.Name, in.Release.ResourceVersion = "db", "7"
		in.Release.Annotations = map[string]string{v1alpha1.SealAnnotationPrefix + "db": tc.has.Seal, v1alpha1.FaultAnnotationPrefix + "db": tc.has.Fault}
		d := gate.Decision{Open: tc.wants == seal, Marks: &tc.wants, Status: v1alpha1.HelmReleaseHealthStatus{ObservedGeneration: 1}}

		log := &writeLog{fails: tc.fails}
		_, err := tc.last.publish(t.Context(), log, in, d)
		g := NewWithT(t)
		g.Expect(strings.Join(log.writes, " ")).To(Equal(tc.want), name)
		g.Expect(err != nil).To(Equal(tc.fails != ""), name)
	}
}
