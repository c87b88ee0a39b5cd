package query

import (
	"github.com/uai-runtime/uai/internal/world/frame"
)

// admitAcross does what admit does, for many items at a time. It gives how many it dealt with.
func (r *run) admitAcross() (done int) {
	f := r.f
	if len(r.items) < frame.FewLanes || r.record != nil || !f.MayReorder() || r.across() == nil {
		return 0
	}
	l := f.BeginLanes(r.Item.Reg)
	defer l.End()
	for ; done < len(r.items); done += len(l.Items) {
		var passed frame.Mask
		test := func(live frame.Mask) {
			for i := range l.Items {
				r.Tests.Begin(f, &r.tallies[i])
			}
			passed = r.across().Apply(l, live, r.tallies[:], r.keptFrom(done))
		}
		if !l.Try(r.items[done:], 0, test) {
			r.repeat.forget()
			break
		}
		for ; passed != 0; passed = passed.Rest() {
			i := passed.First()
			r.ratings[done+i] = rating{tally: r.tallies[i]}
			r.live = append(r.live, int32(done+i))
		}
	}
	return done
}
