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
	for ; done < len(r.items) && f.Charge(0); done += len(l.Items) {
		l.Items = r.items[done:min(len(r.items), done+frame.Width)]
		for i := range l.Items {
			r.Tests.Begin(f, &r.tallies[i])
		}
		attempt := f.Attempt()
		passed := r.across().Apply(l, frame.FirstLanes(len(l.Items)), r.tallies[:], r.keptFrom(done))
		if f.Spoiled(attempt) {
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
