// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const sourceAPIVersion = "source.toolkit.fluxcd.io/v1"

// Files maps slash-separated paths to contents.
type Files map[string]string

// Chart is a Helm chart in memory. Chart.yaml is made from the name and version unless Files has one.
type Chart struct {
	Name string
	// Version defaults to 1.0.0.
	Version string
	Files   Files
}

// DatabaseChart renders a Database that is named after the release. Its spec is the chart's values and version.
func DatabaseChart(name, version string) Chart {
	return Chart{Name: name, Version: version, Files: Files{"templates/database.yaml": `
apiVersion: ` + DatabaseAPIVersion + `
kind: Database
metadata:
  name: {{ .Release.Name }}
spec: {{ merge (dict "version" .Chart.Version) .Values | toJson }}
`}}
}

// AppChart renders a ConfigMap that is named after the release, and so is healthy as soon as it is installed.
func AppChart(name, version string) Chart {
	return Chart{Name: name, Version: version, Files: Files{"templates/configmap.yaml": `
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  version: {{ .Chart.Version | quote }}
`}}
}

// Artifacts stands in for source-controller: it serves archives from loopback and writes the sources that name them.
type Artifacts struct {
	cluster *Cluster
	dir     string
	server  *httptest.Server
}

func startArtifacts(cluster *Cluster) (*Artifacts, error) {
	dir, err := os.MkdirTemp(cluster.Dir, "artifacts-")
	if err != nil {
		return nil, err
	}
	return &Artifacts{cluster: cluster, dir: dir, server: httptest.NewServer(http.FileServer(http.Dir(dir)))}, nil
}

// PublishChart creates the HelmChart of the chart's name, or gives it a new artifact. A new version upgrades the
// releases that use it, without a change to their generation.
func (a *Artifacts) PublishChart(ctx context.Context, namespace string, chart Chart) error {
	digest, err := a.storeChart(chart)
	if err != nil {
		return err
	}
	source := Object(sourceAPIVersion, "HelmChart", namespace, chart.Name)
	source.Object["spec"] = map[string]any{
		"chart": chart.Name, "interval": "1h", "sourceRef": map[string]any{"kind": "HelmRepository", "name": "charts"},
	}
	if err := a.cluster.ApplyObject(ctx, source); err != nil {
		return err
	}
	return a.announce(ctx, source, chart.version(), digest)
}

func (a *Artifacts) storeChart(chart Chart) (string, error) {
	files := Files{"Chart.yaml": fmt.Sprintf("apiVersion: v2\nname: %s\nversion: %s\n", chart.Name, chart.version())}
	maps.Copy(files, chart.Files)
	return a.store(chart.Name, files)
}

// PublishSource creates a GitRepository with these files for Kustomizations to apply, or gives it a new revision.
func (a *Artifacts) PublishSource(ctx context.Context, namespace, name string, files Files) error {
	digest, err := a.store("", files)
	if err != nil {
		return err
	}
	source := Object(sourceAPIVersion, "GitRepository", namespace, name)
	source.Object["spec"] = map[string]any{"url": a.server.URL, "interval": "1h"}
	if err := a.cluster.ApplyObject(ctx, source); err != nil {
		return err
	}
	return a.announce(ctx, source, "main@sha1:"+digest[:40], digest)
}

// store packs files into an archive and returns its digest, which is also its name.
func (a *Artifacts) store(folder string, files Files) (string, error) {
	var archive bytes.Buffer
	zipper := gzip.NewWriter(&archive)
	packer := tar.NewWriter(zipper)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := packer.WriteHeader(&tar.Header{Name: path.Join(folder, name), Mode: 0o644, Size: int64(len(files[name]))}); err != nil {
			return "", err
		}
		if _, err := packer.Write([]byte(files[name])); err != nil {
			return "", err
		}
	}
	if err := errors.Join(packer.Close(), zipper.Close()); err != nil {
		return "", err
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(archive.Bytes()))
	// Parallel tests publish equal archives, so one that is being served must never be rewritten in place.
	draft, err := os.CreateTemp(a.dir, "draft-")
	if err != nil {
		return "", err
	}
	_, err = archive.WriteTo(draft)
	return digest, errors.Join(err, draft.Close(), os.Rename(draft.Name(), filepath.Join(a.dir, digest+".tgz")))
}

func (a *Artifacts) announce(ctx context.Context, source *unstructured.Unstructured, revision, digest string) error {
	now := time.Now().UTC().Format(time.RFC3339)
	status := map[string]any{
		"observedGeneration": source.GetGeneration(),
		"artifact": map[string]any{
			"url": a.server.URL + "/" + digest + ".tgz", "path": digest + ".tgz",
			"revision": revision, "digest": "sha256:" + digest, "lastUpdateTime": now,
		},
		"conditions": []any{map[string]any{
			"type": "Ready", "status": "True", "reason": "Succeeded", "message": "stored " + revision,
			"observedGeneration": source.GetGeneration(), "lastTransitionTime": now,
		}},
	}
	// An update could conflict with helm-controller, which applies a release's own HelmChart at each reconcile.
	patch, err := json.Marshal([]map[string]any{{"op": "add", "path": "/status", "value": status}})
	if err != nil {
		return err
	}
	return a.cluster.Client.Status().Patch(ctx, source, client.RawPatch(types.JSONPatchType, patch), client.FieldOwner("source-controller"))
}
