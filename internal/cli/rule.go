// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxaddons/helm-health-controller/internal/cli/manifest"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

func newRule(k *kube) *cobra.Command {
	var files []string
	cmd := &cobra.Command{
		Use:   "rule (KIND/NAME | -f FILE [KIND/NAME])",
		Short: "Draft a health rule from an object that is healthy",
		Long: `Print a HealthRuleSet that makes an object's present status Current, with
comments on what to check. It changes nothing in the cluster.

The object and its CRD are read from the cluster, or with -f from files. KIND
may be a plural or a short name, and may end in .GROUP. Among files it is the
kind itself, and KIND/NAME may be left out if there is only one object.`,
		Example: `  # Draft a rule from a live object, check it, and apply it
  flux-health rule Database/db -n data > rule.yaml
  kubectl apply -f rule.yaml

  # The same from files
  flux-health rule -f database.yaml -f crd.yaml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usage(cmd, fmt.Errorf("unexpected argument %q; write the object as KIND/NAME", args[1]))
			} else if len(args)+len(files) == 0 {
				return usage(cmd, errors.New("name the object as KIND/NAME, or a file with -f"))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			target, err := parseRuleTarget(args)
			if err != nil {
				return err
			}
			var subject ruleSubject
			if len(files) > 0 {
				subject, err = target.inFiles(&manifest.Reader{Stdin: cmd.InOrStdin()}, files, *k.flags.Namespace)
			} else {
				subject, err = target.inCluster(cmd, k)
			}
			if err != nil {
				return err
			}
			return subject.printDraft(cmd)
		},
	}
	cmd.Flags().StringArrayVarP(&files, "filename", "f", nil, "file or directory with the object and its CRD, or - for standard input; repeatable")
	return cmd
}

// ruleTarget is the argument KIND[.GROUP]/NAME. It is zero if there is none.
type ruleTarget struct{ kind, group, name string }

func parseRuleTarget(args []string) (t ruleTarget, err error) {
	if len(args) == 0 {
		return t, nil
	}
	t.kind, t.name, _ = strings.Cut(args[0], "/")
	if t.kind, t.group, _ = strings.Cut(strings.ToLower(t.kind), "."); t.kind == "" || t.name == "" || strings.Contains(t.name, "/") {
		return t, fmt.Errorf("%q is not KIND/NAME; write it as Database/db, and give the namespace with -n", args[0])
	}
	return t, nil
}

// ruleSubject is the object that a rule is drafted from.
type ruleSubject struct {
	*unstructured.Unstructured
	// definition is nil if its CRD was not found.
	definition *health.Definition
}

func withDefinition(u *unstructured.Unstructured, definitions map[schema.GroupVersionKind]health.Definition) ruleSubject {
	if d, known := definitions[u.GroupVersionKind()]; known {
		return ruleSubject{u, &d}
	}
	return ruleSubject{Unstructured: u}
}

// inFiles takes objects of any namespace if none is given.
func (t ruleTarget) inFiles(reader *manifest.Reader, paths []string, namespace string) (ruleSubject, error) {
	var found []*unstructured.Unstructured
	definitions := map[schema.GroupVersionKind]health.Definition{}
	err := reader.Read(paths, func(doc manifest.Document) error {
		if doc.Discovered && !doc.HoldsObjects() {
			return nil
		}
		objects, err := doc.Objects()
		for _, u := range objects {
			defined := health.DefinitionsOf(u.Unstructured)
			maps.Copy(definitions, defined)
			named := strings.EqualFold(u.GetKind(), t.kind) && u.GetName() == t.name && (t.group == "" || t.group == u.GroupVersionKind().Group)
			if (named || t.name == "" && defined == nil) && (namespace == "" || u.GetNamespace() == "" || u.GetNamespace() == namespace) {
				found = append(found, u.Unstructured)
			}
		}
		return err
	})
	switch where := strings.Join(displayNames(paths), ", "); {
	case err != nil:
		return ruleSubject{}, err
	case len(found) == 0:
		return ruleSubject{}, fmt.Errorf("no such object in %s; check KIND/NAME and -n, and give the object as well as its CRD", where)
	case len(found) > 1:
		return ruleSubject{}, fmt.Errorf("%d objects in %s would do; pick one with KIND/NAME or KIND.GROUP/NAME, and -n", len(found), where)
	}
	return withDefinition(found[0], definitions), nil
}

func (s ruleSubject) printDraft(cmd *cobra.Command) error {
	version := s.GroupVersionKind().Version
	switch {
	case len(slices.Concat(validation.IsDNS1123Subdomain(ruleSetName(s.Unstructured)), validation.IsDNS1035Label(version))) > 0:
		return fmt.Errorf("%q and %q are not a valid apiVersion and kind", s.GetAPIVersion(), s.GetKind())
	case s.GetDeletionTimestamp() != nil:
		return errors.New("the object is being deleted, and no rule makes that Current; pick a healthy one")
	}
	builtin, err := compileRules(nil)
	if err != nil {
		return err
	}
	definition := health.Definition{ReportsStatus: true}
	if s.definition != nil {
		definition = *s.definition
	}
	d := draftFor(s.Unstructured, definition.Shape)
	judge := builtin.For(s.GroupVersionKind().GroupKind(), definition.ReportsStatus).WithShape(&definition.Shape)
	if s.definition == nil && judge.Rule() == health.RuleGeneric {
		d.checkf("Its CRD was not read. The CRD may list the other states.")
	}
	text := d.ruleSet(s.Unstructured, judge.Judge(cmd.Context(), s.Unstructured))

	// What is printed is read back and tried, since a status can hold anything.
	rules, err := loadRules(&manifest.Reader{Stdin: strings.NewReader(text)}, []string{"-"})
	if err != nil {
		return fmt.Errorf("this status does not fit into a rule, so write one by hand: %w", err)
	}
	if v := rules.For(s.GroupVersionKind().GroupKind(), true).Judge(cmd.Context(), s.Unstructured); v.Status != health.Current {
		return fmt.Errorf("the draft leaves the object %s, so write a rule by hand: %s", v.Status, v.Message)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
