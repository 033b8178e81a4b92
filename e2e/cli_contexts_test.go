// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"net"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

func TestCLIAcrossClusters(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "db")
	silent, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	s.Must(err)
	defer silent.Close()

	u := cliAs(s, env.Config)
	config, err := clientcmd.LoadFromFile(u.kubeconfig)
	s.Must(err)
	for name, server := range map[string]*rest.Config{"prod-a": env.Config, "prod-b": s.Proxy(env.Config).Config, "silent": {Host: "http://" + silent.Addr().String()}} {
		config.Clusters[name] = &clientcmdapi.Cluster{Server: server.Host, CertificateAuthorityData: server.CAData}
		config.AuthInfos[name], config.Contexts[name] = &clientcmdapi.AuthInfo{Token: server.BearerToken}, &clientcmdapi.Context{Cluster: name, AuthInfo: name}
	}
	s.Must(clientcmd.WriteToFile(*config, u.kubeconfig))

	all := u.start("get db --contexts prod-*,silent")
	began := time.Now()
	s.Expect(u.run(1, "wait db --contexts prod-*,silent --timeout 2s")).
		To(cliLines(`^prod-a`, `✔ db is ready`, `✗ silent is not ready: .*no answer in time`, `2 of 3 clusters are ready, and 3 must be`))
	s.Expect(time.Since(began)).To(BeNumerically("<", 25*time.Second), "a request's own timeout is 30 s")
	var clusters []struct {
		Context string
		Ready   bool
	}
	u.runJSON(0, "wait db --contexts prod-*,silent --at-least 2 --for 1s", &clusters)
	s.Expect(fmt.Sprint(clusters)).To(Equal("[{prod-a true} {prod-b true} {silent false}]"))
	s.Expect(all.exits(1)).To(cliLines(`^CONTEXT +NAME +REVISION`, `^prod-a +db +1.0.0 +False +True`, `^prod-b +db +1.0.0`, `^silent .*no answer in time`))
	s.Expect(u.run(0, "get --contexts prod-a -o json")).To(cliLines(`"context": "prod-a"`, `"chartVersion": "1.0.0"`))
	u.refuses("get --contexts dev-*", "no context matches")
	u.refuses("wait db --contexts prod-a --at-least 2", "from 1 to 1")

	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason)
	u.run(0, "override db")
	s.Expect(u.run(1, "wait db --for 100ms --timeout 1s")).To(ContainSubstring("open, but not by health"))
}
