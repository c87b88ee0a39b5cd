package query

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// rating is how far one item's tests have got.
type rating struct {
	tally score.Tally
	// writes[from:to] is what its setters wrote.
	from, to int32
}

// run is one run of a query. A setter may run another inside it.
type run struct {
	*Query
	f *frame.Frame
	// items is in the order generated, and ratings goes with it. Neither moves: live lists those still passing.
	items   []frame.Item
	ratings []rating
	live    []int32
	// present is the index of the item that the caller already has, or none.
	present int32

	// generated counts the items that the generator gave.
	generated int
	generation
	// repeat is nil unless the think keeps what this run finds.
	repeat *repeat

	tallies [frame.Width]score.Tally
	writes  []frame.Write
	batch   frame.Batch
	heap    []int32
	record  *explain.Query
	pass    score.Pass
	inner   *run

	outerBatch             *frame.Batch
	itemsMark, numbersMark int
	frozen                 bool
}

// none stands for the index of no item.
const none = -1

// runs is a frame's scratch space.
type runs struct {
	outermost run
	depth     int
	paths     pathScratch
	repeats   repeats
	seen      map[geom.Vec]bool
}

// begin generates the items and applies the cheap tests. present may be nil.
func (q *Query) begin(f *frame.Frame, generate *expr.Expr, present *frame.Item) *run {
	scratch := frame.Local[runs](f, 0)
	r := &scratch.outermost
	for range scratch.depth {
		if r.inner == nil {
			r.inner = &run{}
		}
		r = r.inner
	}
	scratch.depth++
	r.Query = q
	r.f = f
	r.live = r.live[:0]
	r.writes = r.writes[:0]
	r.present = none
	r.record = nil
	r.pass = score.Pass{}
	r.outerBatch = f.Batch
	r.itemsMark = len(f.Items)
	r.numbersMark = len(f.Numbers)
	r.frozen = f.Freeze()
	f.Batch = nil
	r.repeat = nil
	if q.Repeats && generate == q.Generate && present == nil && !r.frozen && f.MayReorder() {
		r.generateOnce(scratch)
	} else {
		r.generate(scratch, generate, present)
	}
	r.ratings = slices.Grow(r.ratings[:0], len(r.items))[:len(r.items)]
	if f.Notes != nil && f.Summary.OmitItems {
		f.Notes.Ran(explain.Query{Name: q.Name, Tick: f.Tick, Omitted: len(r.items), Place: score.PlaceOf(q.Pos)})
	} else if f.Notes != nil {
		r.startRecord()
	}
	for i := r.admitAcross(); i < len(r.items); i++ {
		r.admit(int32(i))
	}
	return r
}

// generate pushes the items of a set, and the present one if that is not nil.
func (r *run) generate(scratch *runs, set *expr.Expr, present *frame.Item) {
	f := r.f
	paths := &scratch.paths
	paths.center = geom.Nil()
	paths.kept = paths.kept[:0]
	paths.exact = r.costsPaths
	generated := set.Items(f)
	f.Items = append(f.Items[:r.itemsMark], generated...)
	r.generated = len(generated)
	if present != nil {
		r.present = r.include(present)
	}
	r.items = f.Items[r.itemsMark:]
	r.costs = r.costs[:0]
	if len(paths.kept) == len(r.items) {
		r.center = paths.center
		r.costs = append(r.costs, paths.kept...)
	}
}

// include finds the caller's item among those generated. A point that is not there is added, if it can be reached.
func (r *run) include(present *frame.Item) int32 {
	f := r.f
	items := f.Items[r.itemsMark:]
	for i := range items {
		if present.Ent.Slot == 0 && f.Where(&items[i]) == present.At ||
			present.Ent.Slot != 0 && items[i].Ent == present.Ent {
			return int32(i)
		}
	}
	if r.Item.Type.Kind != model.TypeVector || present.At.IsNil() ||
		r.Pathing != nil && !r.Pathing.reaches(f, present.At) {
		return none
	}
	f.Items = append(f.Items, frame.Item{At: present.At})
	return int32(len(items))
}

func (r *run) startRecord() {
	r.record = &explain.Query{
		Name: r.Name, Tick: r.f.Tick, Items: make([]explain.Item, len(r.items)), Place: score.PlaceOf(r.Pos),
	}
	tests := len(r.Tests.Ordered)
	results := make([]explain.Consideration, len(r.items)*tests)
	for i := range r.items {
		r.record.Items[i].Target = r.f.ShowTarget(r.items[i])
		r.record.Items[i].Considerations = results[i*tests : i*tests : (i+1)*tests]
		if at := r.f.Where(&r.items[i]); !at.IsNil() {
			r.record.Items[i].Position = [3]float64{at.X, at.Y, at.Z}
		}
	}
}

// end gives back the frame's scratch space. The items can be read until something else is pushed.
func (r *run) end() {
	f := r.f
	frame.Local[runs](f, 0).depth--
	f.Thaw(r.frozen)
	f.Batch = r.outerBatch
	f.Items = f.Items[:r.itemsMark]
	f.Numbers = f.Numbers[:r.numbersMark]
	if r.record != nil {
		f.Notes.Ran(*r.record)
		r.record = nil
	}
}

func (r *run) passOf(i int32) *score.Pass {
	if r.record != nil {
		r.pass.Record = &r.record.Items[i].Rating
	}
	return &r.pass
}

// admit applies the cheap tests, which include the setters, to one item.
func (r *run) admit(i int32) {
	f := r.f
	rating := &r.ratings[i]
	overlay, numbers := len(f.Overlay), len(f.Numbers)
	r.Tests.Begin(f, &rating.tally)
	f.Load(r.Item.Reg, &r.items[i])
	if !r.Tests.Apply(f, r.cheap, &rating.tally, r.passOf(i)) {
		f.Numbers = f.Numbers[:numbers]
		f.Overlay = f.Overlay[:overlay]
		return
	}
	rating.from = int32(len(r.writes))
	if len(f.Overlay) > overlay {
		r.writes = append(r.writes, f.Overlay[overlay:]...)
		f.Overlay = f.Overlay[:overlay]
	}
	rating.to = int32(len(r.writes))
	r.live = append(r.live, i)
}

// passes applies more tests to one item.
func (r *run) passes(i int32, tests []*score.Consideration) bool {
	f := r.f
	rating := &r.ratings[i]
	overlay := len(f.Overlay)
	if rating.from < rating.to {
		f.Overlay = append(f.Overlay, r.writes[rating.from:rating.to]...)
	}
	f.Load(r.Item.Reg, &r.items[i])
	passed := r.Tests.Apply(f, tests, &rating.tally, r.passOf(i))
	f.Overlay = f.Overlay[:overlay]
	return passed
}

// sift applies costly tests to all the items left, as one batch for the navigator.
func (r *run) sift(tests []*score.Consideration) {
	if len(tests) == 0 {
		return
	}
	if !r.f.NoShortcuts {
		r.startBatch(r.live)
	}
	kept := r.live[:0]
	for at, i := range r.live {
		r.batch.Current = at
		if r.passes(i, tests) {
			kept = append(kept, i)
		}
	}
	r.live = kept
	r.f.Batch = nil
}

func (r *run) startBatch(items []int32) {
	r.batch.Reset()
	for _, i := range items {
		r.batch.Points = append(r.batch.Points, r.f.Where(&r.items[i]))
	}
	if len(r.costs) > 0 {
		known := r.batch.Know(r.center, r.Pathing.Filter, !r.costsPaths)
		for at, i := range items {
			known[at] = r.costs[i]
		}
	}
	r.f.Batch = &r.batch
	r.batch.Current = 0
}

// conclude gives each item its score, and drops those that score 0.
func (r *run) conclude() {
	for _, c := range r.Tests.Ordered {
		if !c.Auto {
			continue
		}
		spread := score.NoSpread()
		for _, i := range r.live {
			spread.Widen(r.f, c, &r.ratings[i].tally)
		}
		for _, i := range r.live {
			r.Tests.ApplyAuto(r.f, c, spread, &r.ratings[i].tally, r.passOf(i).Record)
		}
	}
	kept := r.live[:0]
	for _, i := range r.live {
		if r.finish(i) {
			kept = append(kept, i)
		}
	}
	r.live = kept
}

// finish gives an item that has had every test its score, and reports whether that is above 0.
func (r *run) finish(i int32) bool {
	pass := r.passOf(i)
	rated, modifier := r.Tests.Finish(r.f, &r.ratings[i].tally, pass)
	weight := score.Weigh(modifier, 1)
	r.items[i].Score = rated * weight
	if pass.Record != nil {
		score.Conclude(pass.Record, rated, weight, rated*weight)
	}
	return rated*weight > 0
}
