// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestReadWalksDirectories(t *testing.T) {
	g := NewWithT(t)
	dir := t.TempDir()
	for _, name := range []string{"b.YML", "a/c.json", "notes.txt", ".git/d.yaml", ".e.yaml"} {
		g.Expect(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700)).To(Succeed())
		g.Expect(os.WriteFile(filepath.Join(dir, name), []byte(jsonPodA), 0o600)).To(Succeed())
	}
	var files []string
	var discovered []bool
	visit := func(doc Document) error {
		files, discovered = append(files, filepath.Base(doc.File)), append(discovered, doc.Discovered)
		return nil
	}
	r := &Reader{Stdin: strings.NewReader(podA)}
	g.Expect(r.Read([]string{dir, "-", filepath.Join(dir, "notes.txt")}, visit)).To(Succeed())
	g.Expect(files).To(Equal([]string{"c.json", "b.YML", "<stdin>", "notes.txt"}))
	g.Expect(discovered).To(Equal([]bool{true, true, false, false}))
	g.Expect(r.Read([]string{"-"}, visit)).To(MatchError(ContainSubstring("only once")))
	g.Expect(r.Read([]string{filepath.Join(dir, "absent")}, visit)).To(MatchError(os.ErrNotExist))
}

func TestReadLimit(t *testing.T) {
	g := NewWithT(t)
	data := bytes.Repeat([]byte("\n"), MaxFileBytes+1)
	copy(data, podA+"---\n"+podB)
	// Stopping at the first document spares the parser the padding.
	reached := errors.New("reached a document")
	read := func(path string, stdin []byte) error {
		return (&Reader{Stdin: bytes.NewReader(stdin)}).Read([]string{path}, func(Document) error { return reached })
	}
	g.Expect(read("-", data[:MaxFileBytes])).To(MatchError(reached))
	g.Expect(read("-", data)).To(MatchError(ContainSubstring("limit of 256 MiB")))

	path := filepath.Join(t.TempDir(), "large.yaml")
	g.Expect(os.WriteFile(path, data, 0o600)).To(Succeed())
	g.Expect(read(path, nil)).To(MatchError(ContainSubstring("large.yaml: larger than the limit of 256 MiB")))
	g.Expect(os.Truncate(path, MaxFileBytes)).To(Succeed())
	g.Expect(read(path, nil)).To(MatchError(reached))
}
