package whynot

import (
	"math"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// steps is how finely a key's range is probed, and checks how often a claim is tried before it is made.
	steps, checks = 100, 64
	// precision is the share of a key's range to which the edge of a win is found, and exact the share
	// within which a round number is taken to be that edge.
	precision, exact = 1e-12, 1e-9
	// digits is how many of the range's leading digits a rounded edge keeps, at first.
	digits = 4
	// exactDigits is as many as a number has.
	exactDigits = 17
)

// line is the values of a number key, on which a decision wins or does not.
type line struct {
	key  *frame.Key
	now  float64
	wins func(float64) bool
	// width is that of the key's range. probes rise, and reach far beyond it.
	width  float64
	probes []float64
}

func newLine(k *frame.Key, now float64, u use, wins func(float64) bool) *line {
	ends := u.ends
	switch {
	case len(ends) > 1:
	case !math.IsInf(k.Max-k.Min, 0):
		ends = []float64{k.Min, k.Max}
	default:
		ends = note(slices.Clone(u.marks), 0, 1, now, k.Default.Num)
	}
	lo, hi := slices.Min(ends), slices.Max(ends)
	l := &line{key: k, now: now, wins: wins, width: hi - lo}
	if !(l.width > 0) || math.IsInf(l.width, 0) {
		l.width = 1
	}
	for i := range steps + 1 {
		l.probes = append(l.probes, lo+l.width*float64(i)/steps)
	}
	for _, far := range []float64{0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100, 1e4} {
		l.probes = append(l.probes, lo-far*l.width, hi+far*l.width)
	}
	beside := l.width * 1e-6
	if l.isWhole() {
		beside = 1
	}
	for _, mark := range slices.Concat(u.marks, u.ends, []float64{k.Min, k.Max}) {
		l.probes = append(l.probes, mark-beside, mark, mark+beside)
	}
	for i, v := range l.probes {
		l.probes[i] = k.Fit(v)
	}
	slices.Sort(l.probes)
	l.probes = slices.DeleteFunc(slices.Compact(l.probes), func(v float64) bool {
		return math.IsInf(v, 0) || math.IsNaN(v)
	})
	return l
}

func (l *line) isWhole() bool { return l.key.Type.Kind == model.TypeInt }

// nearest gives the stretch of wins that is nearest the present value, and its distance as a share of
// the range. It does not look further than a share.
func (l *line) nearest(label string, share float64) (best *explain.Change, distance float64) {
	if math.IsNaN(l.now) {
		return nil, 0
	}
	above := slices.DeleteFunc(slices.Clone(l.probes), func(v float64) bool { return v <= l.now })
	below := slices.DeleteFunc(slices.Clone(l.probes), func(v float64) bool { return v >= l.now })
	slices.Reverse(below)
	for _, outward := range [][]float64{below, above} {
		found, ok := l.firstStretch(outward, share)
		if !ok {
			continue
		}
		// From infinity, where all are as far, any will do that nothing nearer beats.
		if d := min(math.Abs(found.near-l.now)/l.width, math.MaxFloat64); d < share {
			if change := l.claim(found, label); change != nil {
				best = change
				distance = d
				share = d
			}
		}
	}
	return best, distance
}

// stretch is a run of winning values, which rise away from the present one if sign is 1 and fall if it is -1.
type stretch struct {
	// near and far are its winning ends. If open, it goes on past far, as far as was tried.
	near, far, sign float64
	open            bool
}

func (l *line) firstStretch(outward []float64, share float64) (stretch, bool) {
	last := l.now
	for i, v := range outward {
		if math.Abs(last-l.now)/l.width > share {
			break
		}
		if !l.wins(v) {
			last = v
			continue
		}
		found := stretch{near: l.edge(last, v), far: v, sign: math.Copysign(1, v-l.now), open: true}
		for _, next := range outward[i+1:] {
			if !l.wins(next) {
				found.far = l.edge(next, found.far)
				found.open = false
				break
			}
			found.far = next
		}
		return found, true
	}
	return stretch{}, false
}

// edge gives the last winning value on the way from one that wins to one that loses.
func (l *line) edge(loses, wins float64) float64 {
	for math.Abs(wins-loses) > l.width*precision {
		middle := l.key.Fit(wins/2 + loses/2)
		if middle == wins || middle == loses {
			break
		}
		if l.wins(middle) {
			wins = middle
		} else {
			loses = middle
		}
	}
	return wins
}

// bound is an end of a stretch as it is printed.
type bound struct {
	at        float64
	inclusive bool
}

func roundTo(v float64, decimals int) float64 {
	if decimals < 0 {
		unit := math.Pow10(-decimals)
		return math.Round(v/unit)*unit + 0
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64)
	return rounded + 0
}

// rounded gives an edge as a round number, moved if need be in the direction of the wins.
func (l *line) rounded(edge, inward float64, decimals int) bound {
	if l.isWhole() {
		return bound{edge, true}
	}
	if at := roundTo(edge, decimals+2); math.Abs(at-edge) <= l.width*exact {
		return bound{at, l.wins(at)}
	}
	at := roundTo(edge, decimals)
	if (at-edge)*inward < 0 {
		at = roundTo(at+inward*math.Pow10(-decimals), decimals)
	}
	return bound{at: at}
}

// claim words a stretch with the fewest digits that keep it true. If losses hide between its probes, it
// claims one value only.
func (l *line) claim(s stretch, label string) *explain.Change {
	change := &explain.Change{Key: label, Now: frame.ShowExactly(l.now)}
	first := digits - 1 - int(math.Floor(math.Log10(l.width)))
	for decimals := first + 1; decimals < first+exactDigits && !math.IsInf(l.now, 0); decimals++ {
		if short := roundTo(l.now, decimals); (short-s.near)*s.sign < 0 && !l.wins(short) {
			change.Now = plain(short)
			break
		}
	}
	for decimals := first; decimals <= first+6; decimals += 3 {
		near := l.rounded(s.near, s.sign, decimals)
		far := bound{s.far, true}
		if !s.open {
			far = l.rounded(s.far, -s.sign, decimals)
		}
		value := near.at
		if !near.inclusive {
			value = roundTo(near.at+s.sign*math.Pow10(-decimals), decimals)
		}
		inside := (far.at-value)*s.sign > 0 || far.at == value && far.inclusive
		if inside && l.wins(value) && l.holdsBetween(near, far) {
			change.Condition = condition(label, near, far, s)
			change.Value = plain(value)
			return change
		}
	}
	change.Condition = label + " == " + plain(s.near)
	change.Value = plain(s.near)
	return change
}

// holdsBetween tries values that the search has not. They crowd toward the near end, since an open
// stretch reaches far beyond the range.
func (l *line) holdsBetween(near, far bound) bool {
	for i := 1; i < checks; i++ {
		part := float64(i) / checks
		for _, share := range []float64{part, math.Pow(part, 8)} {
			v := l.key.Fit(near.at + (far.at-near.at)*share)
			if math.Abs(v-near.at) > l.width*exact && v != far.at && !l.wins(v) {
				return false
			}
		}
	}
	return true
}

func condition(label string, near, far bound, s stretch) string {
	less := func(b bound) string {
		if b.inclusive {
			return " <= "
		}
		return " < "
	}
	switch {
	case near.at == far.at:
		return label + " == " + plain(near.at)
	case s.open && s.sign < 0:
		return label + less(near) + plain(near.at)
	case s.open && near.inclusive:
		return label + " >= " + plain(near.at)
	case s.open:
		return label + " > " + plain(near.at)
	case s.sign < 0:
		near, far = far, near
	}
	return plain(near.at) + less(near) + label + less(far) + plain(far.at)
}

// plain prints a number so that it reads back the same.
func plain(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }
