// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"math/rand/v2"
	"net"
)

// ports hands out loopback addresses that stay ours while their process is down. They lie below the range that the
// kernel gives to outgoing connections, and a UDP socket on the same number warns off other test processes.
type ports struct {
	claims []*net.UDPConn
}

func (p *ports) next() (*net.TCPAddr, error) {
	var err error
	for range 100 {
		address := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 20000 + rand.IntN(12000)}
		var claim *net.UDPConn
		if claim, err = net.ListenUDP("udp", &net.UDPAddr{IP: address.IP, Port: address.Port}); err != nil {
			continue
		}
		p.claims = append(p.claims, claim)
		var probe *net.TCPListener
		if probe, err = net.ListenTCP("tcp", address); err == nil {
			return address, probe.Close()
		}
	}
	return nil, err
}

// take returns n addresses as host:port.
func (p *ports) take(n int) ([]string, error) {
	addresses := make([]string, n)
	for i := range addresses {
		address, err := p.next()
		if err != nil {
			return nil, err
		}
		addresses[i] = address.String()
	}
	return addresses, nil
}

func (p *ports) release() {
	for _, claim := range p.claims {
		_ = claim.Close() // Nothing was written.
	}
	p.claims = nil
}
