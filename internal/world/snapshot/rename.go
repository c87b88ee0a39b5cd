package snapshot

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
)

// Renames gives the present names of what a snapshot knows by others.
type Renames struct {
	AIs, Prefabs map[string]string
	// Decisions is by an AI's saved name, and then by a decision's path or a bucket's name.
	Decisions map[string]map[string]string
	// Keys has globals as "world.NAME".
	Keys map[string]string
}

// AI gives a saved AI's present name.
func (r *Renames) AI(saved string) string { return cmp.Or(r.AIs[saved], saved) }

// Rename rewrites a state as if it had been saved with the present names. The names in AIs and Agent stay,
// since two saved AIs may have become one.
func (s *State) Rename(renames *Renames) error {
	if len(renames.AIs)+len(renames.Decisions)+len(renames.Keys)+len(renames.Prefabs) == 0 {
		return nil
	}
	for _, old := range slices.Sorted(maps.Keys(renames.Keys)) {
		if name := renames.Keys[old]; strings.HasPrefix(old, "world.") != strings.HasPrefix(name, "world.") {
			return fmt.Errorf("uai: %q cannot be renamed to %q: only one of them is a global", old, name)
		}
	}
	r := &renamer{Renames: renames, ids: map[uint64]uint64{}, timers: map[string]string{}}
	lastTimers := map[string][]tree.Field{}
	for _, ai := range s.AIs {
		ai.Root.Walk(r.shape)
		for i, timer := range ai.Root.Timers {
			if utility.HoldsID(timer) {
				lastTimers[ai.Name] = append(lastTimers[ai.Name], timer)
			}
			ai.Root.Timers[i].Name = cmp.Or(r.timers[timer.Name], timer.Name)
		}
	}
	keys := r.declarations(&s.Keys, "")
	for i := range s.Entities {
		e := &s.Entities[i]
		e.Keys = renameEntries(e.Keys, keys)
		if entry, made := e.Keys[frame.PrefabKey]; made {
			entry.Text = cmp.Or(Text(r.Prefabs[string(entry.Text)]), entry.Text)
			e.Keys[frame.PrefabKey] = entry
		}
		if e.Agent != nil {
			r.agent(e.Agent, lastTimers[e.Agent.AI])
		}
	}
	r.claims(s.Claims)
	if s.World != nil {
		s.World.Globals = renameEntries(s.World.Globals, r.declarations(&s.World.Keys, "world."))
	}
	return nil
}

type renamer struct {
	*Renames
	// ids and timers give the present ids of decisions and buckets, and the present names of their timers.
	ids    map[uint64]uint64
	timers map[string]string
}

func (r *renamer) id(id *uint64) { *id = cmp.Or(r.ids[*id], *id) }

func (r *renamer) claims(claims []Claim) {
	type holder struct {
		agent Ref
		name  string
	}
	decisions := maps.Clone(r.ids)
	held := map[holder]int{}
	// known gives, by name, how many later claims of each decision have their ids worked out.
	known := map[string]int{}
	for _, c := range claims {
		by := holder{c.Agent, c.Name}
		held[by]++
		if earlier := known[c.Name]; earlier < held[by] {
			known[c.Name]++
			for old, present := range decisions {
				r.ids[compile.LaterClaimID(old, c.Name, earlier)] = compile.LaterClaimID(present, c.Name, earlier)
			}
		}
	}
	for i := range claims {
		r.id(&claims[i].Decision)
	}
}

func (r *renamer) agent(a *Agent, lastTimers []tree.Field) {
	if a.Choice != nil {
		r.id(&a.Choice.Decision)
	}
	for i := range a.Failures {
		r.id(&a.Failures[i].Decision)
	}
	for _, timer := range lastTimers {
		r.id(&a.Cells[tree.Index(timer.At, a.Cells)])
	}
}

func (r *renamer) shape(s *migrate.Shape) {
	for i, key := range s.Scratch {
		s.Scratch[i] = cmp.Or(r.Keys[key], key)
	}
	if s.Type != tree.AIType {
		return
	}
	if ai, isTree := strings.CutSuffix(s.Variant, compile.NestedTree); isTree {
		s.Variant = r.AI(ai) + compile.NestedTree
		return
	}
	ai := s.Variant
	s.Variant = r.AI(ai)
	r.timers[utility.LastTimer(ai)] = utility.LastTimer(s.Variant)
	r.timers[utility.LastBucketTimer(ai)] = utility.LastBucketTimer(s.Variant)
	for _, bucket := range s.Children {
		r.bucket(ai, bucket)
	}
}

// bucket renames a bucket and its decisions. With no entry of its own it follows them, if they all go to one.
func (r *renamer) bucket(ai string, s *migrate.Shape) {
	paths := r.Decisions[ai]
	present := r.AI(ai)
	name := cmp.Or(paths[s.Name], s.Name)
	var homes []string
	for _, decision := range s.Children {
		old := compile.JoinPath(s.Name, decision.Name)
		path := cmp.Or(paths[old], compile.JoinPath(name, decision.Name))
		r.ids[compile.DecisionID(ai, old)] = compile.DecisionID(present, path)
		r.timers[utility.EndedTimer(ai, old)] = utility.EndedTimer(present, path)
		home, leaf, inBucket := strings.Cut(path, "/")
		if !inBucket {
			home, leaf = "", path
		}
		homes = append(homes, home)
		decision.Name = leaf
	}
	if paths[s.Name] == "" && len(slices.Compact(slices.Clone(homes))) == 1 {
		name = homes[0]
	}
	for i, decision := range s.Children {
		// What has moved out must not be taken for a decision of its name that stays.
		if homes[i] != name {
			decision.Name = homes[i] + "/" + decision.Name
		}
	}
	r.ids[compile.BucketID(ai, s.Name)] = compile.BucketID(present, name)
	r.timers[utility.BucketEndedTimer(ai, s.Name)] = utility.BucketEndedTimer(present, name)
	s.Name = name
}

// declarations renames some keys, and gives the present name of each that stays. One whose name another
// has taken is dropped.
func (r *renamer) declarations(keys *[]Key, prefix string) (names map[string]string) {
	names = map[string]string{}
	taken := map[string]bool{}
	for _, k := range *keys {
		name := strings.TrimPrefix(r.Keys[prefix+k.Name], prefix)
		if name != "" && !taken[name] {
			names[k.Name] = name
			taken[name] = true
		}
	}
	*keys = slices.DeleteFunc(*keys, func(k Key) bool { return names[k.Name] == "" && taken[k.Name] })
	for i, k := range *keys {
		names[k.Name] = cmp.Or(names[k.Name], k.Name)
		(*keys)[i].Name = names[k.Name]
	}
	return names
}

func renameEntries(entries map[string]Entry, names map[string]string) map[string]Entry {
	renamed := make(map[string]Entry, len(entries))
	for old, entry := range entries {
		if name, stays := names[old]; stays {
			renamed[name] = entry
		}
	}
	return renamed
}
