// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

const (
	podA     = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n"
	podB     = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n"
	jsonPodA = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}`
	jsonPodB = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "b"}}`
)

// objectsIn returns "Kind/name:line" for each object.
func objectsIn(data string) ([]string, error) {
	var found []string
	err := Parse("in", []byte(data), func(doc Document) error {
		objects, err := doc.Objects()
		for _, o := range objects {
			found = append(found, fmt.Sprintf("%s/%s:%d", o.GetKind(), o.GetName(), o.Source.Line))
		}
		return err
	})
	return found, err
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func goodInputs() map[string][2]string {
	crlf := strings.ReplaceAll(podA+"---\n"+podB, "\n", "\r\n")
	return map[string][2]string{
		"nothing":                            {"# only a comment\n", ""},
		"empty documents":                    {"---\n# c\n---\n" + podA + "---\n---\n" + podB + "...\n", "Pod/a:4 Pod/b:10"},
		"CRLF":                               {crlf, "Pod/a:1 Pod/b:6"},
		"joined files with a BOM":            {"\uFEFF" + podA + "---\n\uFEFF" + podB, "Pod/a:1 Pod/b:6"},
		"UTF-16 from PowerShell":             {utf16(unicode.LittleEndian, unicode.UseBOM, crlf), "Pod/a:1 Pod/b:6"},
		"UTF-16, big-endian":                 {utf16(unicode.BigEndian, unicode.UseBOM, jsonPodA), "Pod/a:1"},
		"a directive":                        {"%YAML 1.1\n---\n" + podA, "Pod/a:3"},
		"a document on the separator's line": {"--- " + jsonPodA + "\n--- " + jsonPodB, "Pod/a:1 Pod/b:2"},
		"dashes in a text":                   {podA + "spec: |\n  ---\n--- # next\n" + podB, "Pod/a:1 Pod/b:8"},
		"JSON values in a row":               {jsonPodA + "\n\n" + jsonPodB, "Pod/a:1 Pod/b:3"},
		"a JSON array":                       {"[\n\t" + jsonPodA + ",\n\t" + jsonPodB + "\n]", "Pod/a:2 Pod/b:3"},
		"JSON between separators":            {jsonPodA + "\n---\n" + jsonPodB, "Pod/a:1 Pod/b:3"},
		"JSON escapes":                       {`{"apiVersion": "a\/v1", "kind": "K", "metadata": {"name": "\ud83d\ude00"}}`, "K/😀:1"},
		"a List":                             {"apiVersion: v1\nkind: List\nitems:\n- " + jsonPodA + "\n- " + jsonPodB, "Pod/a:4 Pod/b:5"},
		"a typed list":                       {"apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}", "Pod/a:4"},
		"an empty List":                      {"apiVersion: v1\nkind: List\nitems: null", ""},
		"a kind that ends in List":           {"apiVersion: a/v1\nkind: AccessList\nmetadata: {name: a}", "AccessList/a:1"},
		"anchors and merged fields":          {"- &p " + jsonPodA + "\n- {<<: *p, metadata: {name: b}}", "Pod/a:1 Pod/b:2"},
	}
}

func badInputs() map[string][2]string {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	mergeBomb := "a0: &a0 {x: 1}\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%[3]d, *a%[3]d]\n", i+1, i+1, i)
		mergeBomb += fmt.Sprintf("a%d: &a%d {<<: [*a%d, *a%[3]d]}\n", i+1, i+1, i)
	}
	return map[string][2]string{
		"a tab":                              {podA + "spec:\n\tx: 1\n", "^in:6: .*not tabs"},
		"a stray item":                       {"# c\n---\n" + podA + "- x\n", `^in:[37]: invalid YAML`},
		"a Markdown fence":                   {"```yaml\n" + podA + "```\n", "^in:1: .*fence"},
		"a no-break space":                   {"apiVersion:\u00a0v1\nkind: Pod\n", "^in:2: .*no-break"},
		"a comment in JSON":                  {"{\n// c\n\"a\": 1,\n\"b\": 2 3: 4}", "^in:2: invalid JSON"},
		"a kind in lower case":               {"apiVersion: apps/v1\nkind: deployment", "^in:2: .*not the name of a kind"},
		"a second colon":                     {podA + "---\na: b: c\n", "^in:6: invalid YAML"},
		"an unknown anchor":                  {podA + "spec: *x\n", "^in:5: .*unknown anchor"},
		"a control character":                {podA + "spec: \x1b[0m\n", "^in:5: .*control"},
		"Latin-1":                            {podA + "# caf\xe9\n", "^in:5: not UTF-8"},
		"UTF-16 with no BOM":                 {utf16(unicode.LittleEndian, unicode.IgnoreBOM, podA), "^in:1: .*save the file as UTF-8"},
		"carriage returns alone":             {strings.ReplaceAll(podA+"---\n"+podB, "\n", "\r"), "^in:5: .*line endings"},
		"carriage returns after a separator": {strings.ReplaceAll("--- # a\n"+podA+"---\n"+podB, "\n", "\r"), "^in:6: .*line endings"},
		"a key twice in JSON":                {"{\"a\": {\"b\": 1,\n\"b\": 2}}", "^in:2: .*twice$"},
		"a long text, often aliased":         {"a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 300) + "]", "^in:2: YAML aliases expand"},
		"no separator":                       {podA + podB, "^in:5: .*--- missing"},
		"a template":                         {podA + "spec: {{ .Values.x }}\n", "^in:5: .*render it first"},
		"broken JSON":                        {jsonPodA + "\n{\n\"a\": 1,\n\"b\" 2\n}\n", "^in:4: invalid JSON"},
		"JSON that is cut off":               {"{\n\"a\": [1,\n2", "^in:3: invalid JSON"},
		"a table":                            {"NAME  READY\nweb   1/1\n", "^in:1: not a Kubernetes object"},
		"no kind":                            {podA + "---\napiVersion: v1\n", "^in:6: .*no kind"},
		"an item with no type":               {"apiVersion: v1\nkind: List\nitems:\n- kind: Pod", "^in:4: .*no apiVersion"},
		"items of a List":                    {"apiVersion: v1\nkind: List\nitems: 3", "^in:3: .*list of items"},
		"a group alone":                      {"kind: Certificate\napiVersion: cert-manager.io", "^in:2: .*GROUP/VERSION"},
		"a numeric name":                     {"apiVersion: v1\nkind: Pod\nmetadata:\n  name: 7", "^in:4: .*quotes"},
		"infinity":                           {podA + "spec: .inf", "^in:5: .*not a number"},
		"an alias bomb":                      {bomb, `^in:\d+: YAML aliases expand`},
		"a merge bomb":                       {mergeBomb, `^in:\d+: YAML aliases expand`},
		"an alias of itself":                 {"a: &a [*a]", "^in:1: .*nested"},
	}
}

func TestParseReads(t *testing.T) {
	for name, tc := range goodInputs() {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			found, err := objectsIn(tc[0])
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(strings.Join(found, " ")).To(Equal(tc[1]))
		})
	}
}

func TestParseRefuses(t *testing.T) {
	for name, tc := range badInputs() {
		t.Run(name, func(t *testing.T) {
			_, err := objectsIn(tc[0])
			NewWithT(t).Expect(err).To(MatchError(MatchRegexp(tc[1])))
		})
	}
}

func TestValuesAreKubectls(t *testing.T) {
	g := NewWithT(t)
	data := []byte(`[1, 2.0, 2.5, 1e3, 0644, 0x10, "1", yes, "yes", Off, True, "True", ~, "", 2026-01-01T00:00:00Z, 2026-01-01,
		9007199254740993, !!str 5, 1.2.3, {1: a}]`)
	asJSON, err := yaml.YAMLToJSON(data)
	g.Expect(err).NotTo(HaveOccurred())
	var want []any
	g.Expect(kjson.Unmarshal(asJSON, &want)).To(Succeed())

	var got []any
	for _, input := range [][]byte{data, []byte(`{"v": ` + string(asJSON) + `}`)} {
		g.Expect(Parse("in", input, func(doc Document) error { got = append(got, doc.Value); return nil })).To(Succeed())
	}
	g.Expect(got).To(Equal([]any{want, map[string]any{"v": want}}))
}

func TestLinesOfValues(t *testing.T) {
	g := NewWithT(t)
	var doc Document
	data := "rules:\n- &base\n  failed: a\n- <<: *base\n  current: b\n"
	g.Expect(Parse("in", []byte(data), func(d Document) error { doc = d; return nil })).To(Succeed())
	second := doc.Field("rules").Items()[1]
	g.Expect(second.Field("current").Errorf("x")).To(MatchError("in:5: x"))
	g.Expect(second.Field("failed").Line).To(Equal(3))
	g.Expect(second.Field("absent").Field("deeper").Line).To(Equal(4))
}

// expectLines goes through every value, because the nodes and the values come from two parsers.
func expectLines(g Gomega, doc Document) {
	g.Expect(doc.Line).To(BeNumerically(">", 0))
	for name, field := range doc.Fields() {
		g.Expect(doc.Field(name).Line).To(Equal(field.Line))
		expectLines(g, field)
	}
	for _, item := range doc.Items() {
		expectLines(g, item)
	}
}

func FuzzParse(f *testing.F) {
	for _, inputs := range []map[string][2]string{goodInputs(), badInputs()} {
		for _, tc := range inputs {
			if len(tc[0]) < 500 {
				f.Add([]byte(tc[0]))
			}
		}
	}
	f.Add([]byte("{yes: [1], 0x10: [2], a: [1, 2], <<: {a: [1, 2, 3]}}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		g := NewWithT(t)
		err := Parse("in", data, func(doc Document) error {
			expectLines(g, doc)
			objects, err := doc.Objects()
			for _, o := range objects {
				g.Expect(o.GetKind()).NotTo(BeEmpty())
				g.Expect(json.Marshal(o.DeepCopy().Object)).NotTo(BeEmpty())
			}
			return err
		})
		if at := (*Error)(nil); err != nil {
			g.Expect(errors.As(err, &at)).To(BeTrue(), "no file and line: %v", err)
			g.Expect(at.Line).To(BeNumerically(">", 0))
		}
	})
}
