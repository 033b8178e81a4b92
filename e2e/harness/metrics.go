// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// Scrape returns the manager's metrics as Prometheus reads them.
func (m *Manager) Scrape(ctx context.Context) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, m.MetricsURL, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return string(text), err
}

// Series returns the manager's metrics, by name and labels as they are printed.
func (m *Manager) Series(ctx context.Context) (map[string]float64, error) {
	text, err := m.Scrape(ctx)
	series := map[string]float64{}
	for line := range strings.Lines(text) {
		if at := strings.LastIndex(line, " "); at > 0 && line[0] != '#' && err == nil {
			series[line[:at]], err = strconv.ParseFloat(strings.TrimSpace(line[at:]), 64)
		}
	}
	return series, err
}
