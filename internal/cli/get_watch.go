// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// follower prints a gate whenever what is shown of it changes.
type follower struct {
	*getOptions
	out     *screen
	started bool
	// names is empty if all are wanted.
	names []string
	// shown holds the gates as they were last printed.
	shown map[string]*v1alpha1.HelmReleaseHealth
}

// follow lists and watches for ever, and starts again when the watch ends.
func (o *getOptions) follow(cmd *cobra.Command, s *session, args []string) error {
	options, err := o.options(s, args)
	if err != nil {
		return err
	}
	if len(args) == 1 {
		options = append(options, client.MatchingFields{"metadata.name": args[0]})
	}
	f := &follower{getOptions: o, names: args, out: newScreen(cmd.OutOrStdout()), shown: map[string]*v1alpha1.HelmReleaseHealth{}}
	for failing := false; ; {
		err := f.listAndWatch(cmd.Context(), s, options)
		switch {
		case f.out.err != nil:
			return f.out.err
		case err != nil && (!f.started || refused(err)):
			return err
		case err != nil && !failing:
			newScreen(cmd.ErrOrStderr()).sayf(markWarning, "trying again: %s", s.advise(err).Error())
		}
		failing = err != nil
		select {
		case <-cmd.Context().Done():
			return nil
		case <-time.After(time.Second):
		}
	}
}

func (f *follower) listAndWatch(ctx context.Context, s *session, options []client.ListOption) error {
	var list v1alpha1.HelmReleaseHealthList
	if err := s.list(ctx, &list, errNoCRD, options...); err != nil {
		return err
	}
	var rows []row
	if !f.started && f.output == formatTable {
		rows = f.header()
	}
	f.started = true
	gone := maps.Clone(f.shown)
	for i := range list.Items {
		delete(gone, client.ObjectKeyFromObject(&list.Items[i]).String())
		rows = append(rows, f.changed(&list.Items[i], false)...)
	}
	for _, key := range slices.Sorted(maps.Keys(gone)) {
		rows = append(rows, f.changed(gone[key], true)...)
	}
	f.out.table(rows)

	events, err := s.watcher.Watch(ctx, &v1alpha1.HelmReleaseHealthList{},
		append([]client.ListOption{&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: list.ResourceVersion}}}, options...)...)
	if err != nil {
		return err
	}
	defer events.Stop()
	for event := range events.ResultChan() {
		hrh, ok := event.Object.(*v1alpha1.HelmReleaseHealth)
		if !ok || f.out.err != nil {
			break
		}
		f.out.table(f.changed(hrh, event.Type == watch.Deleted))
	}
	return nil
}

// changed returns the row to print, if any. A gate that stops matching
// --status-selector is printed once more, so that its last row is not a stale one.
func (f *follower) changed(hrh *v1alpha1.HelmReleaseHealth, deleted bool) []row {
	if len(f.names) > 0 && !slices.Contains(f.names, hrh.Name) {
		return nil
	}
	key := client.ObjectKeyFromObject(hrh).String()
	previous, r := f.shown[key], f.row(hrh)
	if f.shown[key] = hrh; deleted || !f.matches(hrh) {
		delete(f.shown, key)
		if previous == nil {
			return nil
		}
	}
	switch {
	case f.output != formatTable:
		if previous == nil || deleted || previous.ResourceVersion != hrh.ResourceVersion {
			f.encodeOne(*hrh, deleted)
		}
		return nil
	case deleted:
		copy(r.cells[len(r.cells)-3:], []cell{{text: "-"}, {text: "-"}, {text: "deleted"}})
	case previous != nil && slices.Equal(f.row(previous).cells, r.cells):
		return nil
	}
	return []row{r}
}

func (f *follower) encodeOne(hrh v1alpha1.HelmReleaseHealth, deleted bool) {
	if deleted {
		hrh.DeletionTimestamp = cmp.Or(hrh.DeletionTimestamp, new(metav1.Now()))
	}
	if f.output == formatYAML {
		_, _ = fmt.Fprintln(f.out.w, "---")
	}
	f.out.err = cmp.Or(f.out.err, f.encode(f.out.w, []v1alpha1.HelmReleaseHealth{hrh}, true))
}
