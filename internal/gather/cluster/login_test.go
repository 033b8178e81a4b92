// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// loginTrial is a server that echoes the token and the path, and an issuer that numbers its tokens.
type loginTrial struct {
	*WithT
	transport *loginTransport

	mu      sync.Mutex
	issued  int
	failure error
	void    string
}

func newLoginTrial(t *testing.T) *loginTrial {
	l := &loginTrial{WithT: NewWithT(t)}
	l.SetDefaultEventuallyTimeout(time.Minute)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if r.Header.Get("Authorization") == "Bearer "+l.void {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, r.Header.Get("Authorization"), " ", r.URL)
	}))
	t.Cleanup(server.Close)
	l.transport = &loginTransport{issue: func(context.Context, Login) (Grant, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.failure != nil {
			return Grant{}, l.failure
		}
		l.issued++
		return Grant{
			Host: server.URL + "/prefix", CAData: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			Token: fmt.Sprint(l.issued), Expires: time.Now().Add(time.Hour),
		}, nil
	}}
	return l
}

func (l *loginTrial) get() (string, error) {
	response, err := (&http.Client{Transport: l.transport}).Get("https://remote/api?watch=true")
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// pass moves the transport's deadlines as if the time had gone by, once no renewal is under way.
func (l *loginTrial) pass(d time.Duration) {
	t := l.transport
	l.Eventually(func() bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.renewing == nil
	}).Should(BeTrue())
	t.mu.Lock()
	defer t.mu.Unlock()
	t.attempted, t.current.renewFrom, t.current.useUntil = t.attempted.Add(-d), t.current.renewFrom.Add(-d), t.current.useUntil.Add(-d)
}

func (l *loginTrial) set(failure error, void string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.failure, l.void = failure, void
}

func TestLoginSharesAndRenewsItsToken(t *testing.T) {
	l := newLoginTrial(t)
	answers := make(chan string)
	for range 8 {
		go func() {
			answer, _ := l.get()
			answers <- answer
		}()
	}
	for range 8 {
		l.Expect(<-answers).To(Equal("Bearer 1 /prefix/api?watch=true"))
	}
	l.pass(31 * time.Minute)
	l.Expect(l.get()).To(HavePrefix("Bearer 1 "), "a request should not wait for a renewal")
	l.Eventually(l.get).Should(HavePrefix("Bearer 2 "))
}

func TestLoginOutlastsAnOutageOfTheIssuer(t *testing.T) {
	l := newLoginTrial(t)
	l.Expect(l.get()).To(HavePrefix("Bearer 1 "))
	down := errors.New("down")
	l.set(down, "")
	for _, step := range []time.Duration{31 * time.Minute, 20 * time.Minute} {
		l.pass(step)
		l.Expect(l.get()).To(HavePrefix("Bearer 1 "))
	}
	l.pass(5 * time.Minute)
	l.Expect(l.get()).Error().To(MatchError(down))
	l.set(nil, "")
	l.pass(issuePause)
	l.Expect(l.get()).To(HavePrefix("Bearer 2 "))
}

func TestLoginReplacesARefusedToken(t *testing.T) {
	l := newLoginTrial(t)
	l.Expect(l.get()).To(HavePrefix("Bearer 1 "))
	l.set(nil, "1")
	l.pass(issuePause)
	l.Expect(l.get()).To(HavePrefix("Bearer 2 "))
}

func TestLoginRefusesABadGrant(t *testing.T) {
	for message, grant := range map[string]Grant{
		"not an https URL":      {Host: "http://127.0.0.1:1"},
		"not a PEM certificate": {Host: "127.0.0.1:1", CAData: []byte("text")},
	} {
		NewWithT(t).Expect(newTicket(grant, nil)).Error().To(MatchError(ContainSubstring(message)))
	}
}
