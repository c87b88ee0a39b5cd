package fit

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

const (
	// probeStep is the move by which a slope is measured.
	probeStep = 0.002
	// noSlope is what rounding alone makes of a slope.
	noSlope = 1e-6
)

// margins are the leads to aim for, the widest first: 0.05 is a utility about 5% above its rival's.
var margins = []float64{0.05, 0.01, 0.002, 0.0004, 0.00005}

// forecast is a linear model of the gaps. On a scale of ratios it is exact for weights, as long as the agents meet
// the same situations.
type forecast struct {
	rows  []row
	index map[gap]int
	// wary has a descent take short steps until it is near, since the slopes of ranges and curves hold only nearby.
	wary bool
}

// row says how one gap follows the axes: it is base plus each slope times its axis.
type row struct {
	gap
	base   float64
	slopes []slope
}

type slope struct {
	axis int
	by   float64
}

func (r *row) at(z []float64) float64 {
	sum := r.base
	for _, s := range r.slopes {
		sum += s.by * z[s.axis]
	}
	return sum
}

func newForecast() *forecast { return &forecast{index: map[gap]int{}} }

func (f *forecast) clone() *forecast {
	return &forecast{slices.Clone(f.rows), maps.Clone(f.index), f.wary}
}

func (s *searcher) scaled(p point) []float64 {
	z := make([]float64, len(p))
	for i := range p {
		z[i] = s.axes[i].toScale(p[i])
	}
	return z
}

// learn measures the slopes at a trial, along the free axes. A gap that the trial lacks, as when a rival is vetoed,
// keeps its row, so that the search does not walk back into it.
func (s *searcher) learn(f *forecast, t *trial, free set) {
	axes := members(free)
	var points []point
	for _, i := range axes {
		to := s.axes[i].moved(t.point[i], probeStep)
		if to <= t.point[i] {
			to = s.axes[i].moved(t.point[i], -probeStep)
		}
		points = append(points, t.point.with(i, to))
	}
	probes := s.tryAll(points)
	for k, probe := range probes {
		// A number at a cliff must stay, as the whole exponent of a negative base must. So it gets no slopes.
		if probe.vetoes() > t.vetoes() {
			probes[k] = t
		}
	}
	for g, lead := range t.gaps {
		if _, known := f.index[g]; !known {
			f.index[g] = len(f.rows)
			f.rows = append(f.rows, row{gap: g})
		}
		r := &f.rows[f.index[g]]
		r.slopes = slices.DeleteFunc(slices.Clone(r.slopes), func(s slope) bool { return free[s.axis] })
		for k, i := range axes {
			moved, found := probes[k].lead(g)
			step := s.axes[i].toScale(points[k][i]) - s.axes[i].toScale(t.point[i])
			if by := (moved - lead) / step; found && step != 0 && math.Abs(by) > noSlope {
				r.slopes = append(r.slopes, slope{i, by})
			}
		}
	}
	s.anchor(f, t)
}

// anchor makes a forecast right at a trial, and keeps its slopes.
func (s *searcher) anchor(f *forecast, t *trial) {
	z := s.scaled(t.point)
	for g, lead := range t.gaps {
		if at, known := f.index[g]; known {
			f.rows[at].base += lead - f.rows[at].at(z)
		}
	}
}

// lacks reports whether a trial has a closed gap that the forecast does not know.
func (f *forecast) lacks(t *trial, wanted set) bool {
	for g, lead := range t.gaps {
		if _, known := f.index[g]; !known && wanted[g.test] && lead < 0 {
			return true
		}
	}
	return false
}

// problem is a forecast with only some axes free, each counted from where it starts.
type problem struct {
	axes []int
	// rows are the gaps that those axes move, and limits keep each between its ends.
	rows, limits []row
	// stuck is true if some other gap is closed.
	stuck bool
}

// pose gives the problem of opening the gaps of some tests.
func (s *searcher) pose(f *forecast, t *trial, from point, wanted, free set) *problem {
	p := &problem{axes: members(free)}
	z, here := s.scaled(from), s.scaled(t.point)
	place := make([]int, len(z))
	for k, i := range p.axes {
		place[i] = k
		p.limit(k, &s.axes[i], from[i], math.Inf(1))
	}
	for i := range f.rows {
		r := &f.rows[i]
		if !wanted[r.test] {
			continue
		}
		posed := row{gap: r.gap, base: r.at(z)}
		if _, present := t.lead(r.gap); !present {
			// It does not stand in the way here, whatever was once measured.
			posed.base += max(margins[0]-r.at(here), 0)
		}
		for _, s := range r.slopes {
			if free[s.axis] {
				posed.slopes = append(posed.slopes, slope{place[s.axis], s.by})
			}
		}
		if len(posed.slopes) > 0 {
			p.rows = append(p.rows, posed)
		} else if posed.base < -noSlope {
			p.stuck = true
		}
	}
	return p
}

// limit keeps the axis with an index between its ends, and within some distance of where it starts.
func (p *problem) limit(index int, a *axis, from, farthest float64) {
	z := a.toScale(from)
	p.limits = append(p.limits, row{base: min(z-a.toScale(a.low), farthest), slopes: []slope{{index, 1}}},
		row{base: min(a.toScale(a.high)-z, farthest), slopes: []slope{{index, -1}}})
}

// solve gives the moves that leave the gaps least short of a margin, and the least gap then. The larger stiffness is,
// the more it prefers small moves.
func (p *problem) solve(margin, stiffness float64) (moves []float64, least float64) {
	moves = make([]float64, len(p.axes))
	if len(moves) > 0 {
		// Even where it stops early, it gives the best point that it saw.
		found, _ := optimize.Minimize(p.objective(margin, stiffness), moves, &optimize.Settings{
			MajorIterations: 50, Converger: &optimize.FunctionConverge{Relative: 1e-9, Iterations: 1},
		}, &optimize.Newton{GradStopThreshold: 1e-13, Linesearcher: &optimize.Backtracking{}})
		if found != nil && !math.IsInf(found.F, 0) {
			moves = found.X
		}
	}
	least = math.Inf(1)
	for i := range p.rows {
		least = min(least, p.rows[i].at(moves))
	}
	for i := range p.limits {
		least = min(least, p.limits[i].at(moves)+margin)
	}
	return moves, least
}

// objective is the sum of the squares of all shortfalls, which is convex.
func (p *problem) objective(margin, stiffness float64) optimize.Problem {
	// A limit must not give way to the gaps that press against it.
	const firmness = 1e4
	shortfalls := func(x []float64, each func(r *row, short, weight float64)) {
		for i := range p.rows {
			if short := margin - p.rows[i].at(x); short > 0 {
				each(&p.rows[i], short, 1)
			}
		}
		for i := range p.limits {
			if short := -p.limits[i].at(x); short > 0 {
				each(&p.limits[i], short, firmness)
			}
		}
	}
	return optimize.Problem{
		Func: func(x []float64) (sum float64) {
			for _, move := range x {
				sum += stiffness * move * move / 2
			}
			shortfalls(x, func(_ *row, short, weight float64) { sum += weight * short * short / 2 })
			return sum
		},
		Grad: func(gradient, x []float64) {
			for i, move := range x {
				gradient[i] = stiffness * move
			}
			shortfalls(x, func(r *row, short, weight float64) {
				for _, s := range r.slopes {
					gradient[s.axis] -= weight * short * s.by
				}
			})
		},
		Hess: func(hessian *mat.SymDense, x []float64) {
			hessian.Zero()
			for i := range x {
				hessian.SetSym(i, i, stiffness)
			}
			shortfalls(x, func(r *row, _, weight float64) {
				for k, a := range r.slopes {
					for _, b := range r.slopes[:k+1] {
						hessian.SetSym(a.axis, b.axis, hessian.At(a.axis, b.axis)+weight*a.by*b.by)
					}
				}
			})
		},
	}
}

// loose is a stiffness that only chooses among moves that are equally good.
const loose = 1e-7

// widest gives the widest margin that the forecast can keep. It reports false if there is none.
func (p *problem) widest() (margin float64, ok bool) {
	if !p.admits(margins[len(margins)-1]) {
		return margins[1], false
	}
	for _, margin = range margins {
		if p.admits(margin) {
			break
		}
	}
	return margin, true
}

func (p *problem) admits(margin float64) bool {
	_, least := p.solve(margin, loose)
	return least >= margin/2
}

// after gives the point that a share of some moves leads to.
func (s *searcher) after(from point, p *problem, moves []float64, share float64) point {
	to := slices.Clone(from)
	for k, i := range p.axes {
		if math.Abs(moves[k]) > 1e-9 {
			to[i] = s.axes[i].fromScale(s.axes[i].toScale(from[i]) + share*moves[k])
		}
	}
	return to
}
