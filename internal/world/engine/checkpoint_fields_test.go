package engine

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// stateFields sorts the fields of each struct that a world's state is made of. A checkpoint must carry the
// first list, whose structs are then sorted too. The second is settings, scratch space, and what is rebuilt.
var stateFields = map[string]struct{ carried, left string }{
	"engine.World": {
		`World Program States agents bySlot untidy signals claims failures agentsOf dt turns scheduler triggers
		audience inbox`,
		`copies Public Data listeners bids stateLimit actors depth outside changes applyingChanges observers profile ` +
			`Troubles`,
	},
	"engine.scheduler": {
		"due", "helpers clock budget longestFrame share lastFrame deadline stats panics rounds next done reservedRoom",
	},
	"engine.waiting":    {"agent since", ""},
	"engine.triggers":   {"firedAgents firedOthers seenOthers firedGlobal", ""},
	"engine.audience":   {"inspected", "subscribers wanted unheard timekeeper"},
	"engine.inbox":      {"offered", "mutex full refusal"},
	"engine.Agent":      {"notBefore agentFlags ai cells mind controller entity plan", "watch"},
	"engine.agentFlags": {"wake thought busy idle paused triggered queued thinks", ""},
	"frame.World": {
		"Store Keys Now Tick Seed CellSize Fired Warned",
		"Round Filed Plane Minds Navigator Relate Neighbors Supposed Summary NoShortcuts LetPanic",
	},
	"frame.Item":  {"Ent At Dist2 Score", ""},
	"store.Store": {"Rows Globals Gens Serials Spawned groups free attached count", "Index nextGen reviving"},
	"store.Table": {"Width Nums Vecs Ents Strs objs Written HadNaN Contents roster", ""},
	"store.groups": {
		`Teams Signals members teamGroup tagGroup tagSets tagSetAt nextGroup freeGroups freeSets namesKept changes
		edition`,
		"scratch regrouped editions",
	},
	"store.member": {"team tags", ""},
	"store.Signal": {"Reach Born Lasts", ""},
	"claims.Table": {
		"entries granted reserved", "plane free queues freeQueues queueOn places held own lingering ending steps",
	},
	"claims.entry":     {"Claim", "treeLinks queue weight next lingersAt"},
	"claims.Claim":     {"Thing Holder Order Lingers Ended Span Defense", ""},
	"claims.Defense":   {"Yields Utility", ""},
	"claims.Thing":     {"Name Class Ent Text At Radius", ""},
	"claims.Holder":    {"Agent Decision", ""},
	"utility.Plan":     {"Decision Utility Entity Detail", ""},
	"utility.Detail":   {"With At score", "writes bestBucket bestDecision"},
	"utility.Mind":     {"Interval Woken salt failures", ""},
	"utility.Failures": {"links free byHash salts", "entities"},
	"utility.link":     {"Failure owner next nextByHash", ""},
	"utility.Failure":  {"Decision Target At Span With", ""},
}

// unchanging lists the structs that never change once they are made, or are plain values.
var unchanging = strings.Fields(`compile.Program compile.AI frame.Keys utility.Decision store.tagSet store.Widths
	store.Entity geom.Vec frame.Binding`)

func TestCheckpointsKnowEveryFieldOfTheWorld(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var check func(of reflect.Type)
	check = func(of reflect.Type) {
		if kind := of.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			check(of.Elem())
		}
		if of.Kind() != reflect.Struct || seen[of] || slices.Contains(unchanging, of.String()) {
			return
		}
		seen[of] = true
		sorted := stateFields[of.String()]
		for field := range of.Fields() {
			if slices.Contains(strings.Fields(sorted.carried), field.Name) {
				check(field.Type)
			} else if !slices.Contains(strings.Fields(sorted.left), field.Name) {
				t.Errorf("%s.%s is not in stateFields. If it lasts from one tick to the next and affects play, "+
					"Checkpoint, Rewind, Checksum and snapshots must carry it", of, field.Name)
			}
		}
	}
	check(reflect.TypeFor[World]())
}
