// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package lint

import (
	"slices"
	"strings"

	"github.com/fluxaddons/helm-health-controller/internal/cli/manifest"
	"github.com/fluxaddons/helm-health-controller/internal/cli/repository"
)

// maxCycleNames is how many of a cycle's members a message lists.
const maxCycleNames = 10

// step is an object on the path of the search.
type step struct {
	name string
	// guesses counts the edges up to here whose namespace the files do not show.
	guesses int
}

// cycleSearch goes depth first, and reports each edge that leads back into its path.
type cycleSearch struct {
	*linter
	path    []step
	onPath  map[*repository.Object]int
	visited map[*repository.Object]bool
}

func (l *linter) cycles(from []*repository.Object) {
	s := &cycleSearch{linter: l, onPath: map[*repository.Object]int{}, visited: map[*repository.Object]bool{}}
	for _, obj := range from {
		if !obj.Patch && !s.visited[obj] {
			s.visit(obj, 0)
		}
	}
}

func (s *cycleSearch) visit(obj *repository.Object, guesses int) {
	s.visited[obj], s.onPath[obj] = true, len(s.path)
	s.path = append(s.path, step{obj.GetName(), guesses})
	for _, dep := range obj.Spec("dependsOn").Items() {
		target, sure := s.target(obj.Ref(obj.GetKind(), dep))
		if target == nil {
			continue
		}
		withEdge := guesses
		if !sure {
			withEdge++
		}
		if start, closes := s.onPath[target]; closes {
			s.report(dep, s.path[start:], withEdge == s.path[start].guesses)
		} else if !s.visited[target] {
			s.visit(target, withEdge)
		}
	}
	s.path = s.path[:len(s.path)-1]
	delete(s.onPath, obj)
}

// target returns the one object that a dependency waits for, if the files single it out.
func (s *cycleSearch) target(ref repository.Ref) (target *repository.Object, sure bool) {
	found := s.repo.Nearest(ref)
	// A mirror is Ready only after its release.
	if name, isMirrorName := strings.CutSuffix(ref.Name, repository.MirrorSuffix); isMirrorName && len(found) == 0 && ref.Kind == repository.Release {
		found = s.repo.Nearest(ref.As(repository.Release, name))
	}
	if len(found) != 1 {
		return nil, false
	}
	// With a namespace that we cannot place, it may be a namesake that is meant.
	if sure = ref.Surely(found[0]); !sure && ref.Namespace != "" && found[0] == ref.From {
		return nil, false
	}
	return found[0], sure
}

func (s *cycleSearch) report(at manifest.Document, cycle []step, sure bool) {
	var members []string
	for _, member := range cycle[:min(len(cycle), maxCycleNames)] {
		members = append(members, member.name)
	}
	if !s.isNew(subject{kind: "cycle", to: strings.Join(slices.Sorted(slices.Values(members)), " ")}) {
		return
	}
	closer := cycle[len(cycle)-1].name
	names := append([]string{closer}, members...)
	if len(cycle) > maxCycleNames {
		names = append(names, "...", closer)
	}
	severity, fix := Error, "remove one of these dependencies"
	if !sure {
		severity, fix = Warning, fix+", unless they go to different namespaces"
	}
	s.add(at, severity, "cycle", "these wait for each other, so none can start: "+strings.Join(names, " -> "), fix)
}
