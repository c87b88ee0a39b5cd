package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// DecisionID identifies a decision of an AI, by its path.
func DecisionID(ai, path string) uint64 { return mix.Text(mix.Text(1, ai), path) }

// BucketID identifies a bucket of an AI.
func BucketID(ai, name string) uint64 { return mix.Text(mix.Text(2, ai), name) }

// DecisionPath gives `bucket/decision`, or in a nameless bucket the decision's name.
func DecisionPath(bucket *model.Bucket, decision *model.Decision) string {
	return JoinPath(bucket.Name.Text, decision.Name.Text)
}

// JoinPath is DecisionPath for their names.
func JoinPath(bucket, decision string) string {
	if bucket == "" {
		return decision
	}
	return bucket + "/" + decision
}

// historyIDs gives the id of each bucket and decision of an AI, by name or path.
func (c *compiler) historyIDs(ai *model.AI) map[string]uint64 {
	if ids := c.paths[ai]; ids != nil {
		return ids
	}
	ids := map[string]uint64{}
	for i := range ai.Buckets {
		bucket := &ai.Buckets[i]
		if bucket.Name.Text != "" {
			ids[bucket.Name.Text] = BucketID(ai.Name.Text, bucket.Name.Text)
		}
		for j := range bucket.Decisions {
			path := DecisionPath(bucket, &bucket.Decisions[j])
			ids[path] = DecisionID(ai.Name.Text, path)
		}
	}
	c.paths[ai] = ids
	return ids
}

// resolveHistory finds a path in the AI around a place, else in the agent's own, else in any that has it.
func (c *compiler) resolveHistory(path string, around *model.AI) (ids []uint64, known []string) {
	near := []*model.AI{around}
	if c.root != nil {
		near = append(near, c.root.Def)
	}
	for _, ai := range near {
		if ai == nil {
			continue
		}
		if id, ok := c.historyIDs(ai)[path]; ok {
			return []uint64{id}, nil
		}
	}
	// What is checked by itself may be meant for any AI, or for one that is not written yet.
	if c.checking {
		return nil, nil
	}
	// An agent's history holds only its own AI and those nested in it.
	var outer *model.AI
	if c.root != nil {
		outer = c.root.Def
	}
	for _, ai := range c.aisIn(outer) {
		if id, ok := c.historyIDs(ai)[path]; ok {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		for _, ai := range c.aisIn(outer) {
			known = slices.AppendSeq(known, maps.Keys(c.historyIDs(ai)))
		}
		slices.Sort(known)
	}
	return ids, known
}

func (c *compiler) callHistory(call *expr.Call) *expr.Expr {
	if !call.Takes(1, 1, call.Name()+`("bucket/decision")`) {
		return expr.Bad()
	}
	path, ok := call.Word(0)
	if !ok {
		return expr.Bad()
	}
	ids, known := c.resolveHistory(path, call.Scope().AI)
	c.notePathUse(model.Name{Text: path, Pos: call.ArgSpan(0).Pos}, ids)
	if len(ids) == 0 && c.checking {
		ids = []uint64{0}
	}
	if len(ids) == 0 {
		return call.Wrong(call.ArgSpan(0), "unknown-decision", suggestPath(path, known),
			"unknown decision or bucket %q", path)
	}
	for _, id := range ids {
		c.asked[id] = true
	}
	// The id is part of the expression's form, so that two AIs' decisions of one name are not confused.
	which := expr.Number(float64(ids[0] >> 11))
	if call.Name() == "last" {
		return expr.New("last", store.Of(model.TypeBool), which).WithBool(func(f *frame.Frame) bool {
			return slices.ContainsFunc(ids, func(id uint64) bool { return f.Minds.Last(f, id) })
		})
	}
	since := call.Name() == "since"
	return call.Make(model.TypeFloat, which).WithNum(func(f *frame.Frame) (seconds float64) {
		for i, id := range ids {
			if !since {
				seconds = max(seconds, f.Minds.RunningFor(f, id))
			} else if ago := f.Minds.Since(f, id); i == 0 || ago < seconds {
				seconds = ago
			}
		}
		return seconds
	})
}

// suggestPath words a hint for an unknown path, which is often a decision's name without its bucket.
func suggestPath(wrong string, known []string) string {
	for _, path := range known {
		if strings.HasSuffix(path, "/"+wrong) {
			return fmt.Sprintf("did you mean %q?", path)
		}
	}
	return diag.Suggest(wrong, known, `write it as "bucket/decision"`)
}
