// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package standin

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const helmChartKind = "HelmChart"

func newHelmChart() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": helmChartKind}}
}

func chartKey(hr *helmv2.HelmRelease) client.ObjectKey {
	return client.ObjectKey{Namespace: cmp.Or(hr.Spec.ChartRef.Namespace, hr.Namespace), Name: hr.Spec.ChartRef.Name}
}

func (p *pass) fetchChart(ctx context.Context) (*chartv2.Chart, error) {
	source := newHelmChart()
	if err := p.client.Get(ctx, chartKey(p.hr), source); err != nil {
		return nil, fmt.Errorf("could not get Source object: %w", err)
	}
	url, found, err := unstructured.NestedString(source.Object, "status", "artifact", "url")
	if err != nil || !found {
		return nil, fmt.Errorf("HelmChart '%s' has no artifact", chartKey(p.hr))
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("fetching %s: %s", url, response.Status)
	}
	return loader.LoadArchive(response.Body)
}
