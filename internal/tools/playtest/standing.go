package playtest

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// pastVeto is how far into its range an input is asked to come, to lift a veto.
const pastVeto = 0.1

// Lead is how far what a test expects is ahead of one rival: the logarithm of the ratio of their utilities.
type Lead struct {
	Rival string
	By    float64
}

// Standing is all the leads that an expectation needs.
type Standing struct {
	Leads []Lead
	// Vetoed is true if the expected decision has no utility. Its one lead is then less than 0 by how far the input
	// that vetoes is outside its range.
	Vetoed bool
}

// Least gives the smallest lead, or infinity if there is none.
func (s Standing) Least() float64 {
	least := math.Inf(1)
	for _, lead := range s.Leads {
		least = min(least, lead.By)
	}
	return least
}

func (s Standing) isBetterThan(other Standing) bool {
	if s.Vetoed != other.Vetoed {
		return other.Vetoed
	}
	return s.Least() > other.Least()
}

// add keeps the smaller lead over each rival.
func (s *Standing) add(rival string, by float64) {
	switch at := slices.IndexFunc(s.Leads, func(l Lead) bool { return l.Rival == rival }); {
	case math.IsNaN(by) || math.IsInf(by, 0):
	case at < 0:
		s.Leads = append(s.Leads, Lead{rival, by})
	default:
		s.Leads[at].By = min(s.Leads[at].By, by)
	}
}

func (s Standing) worstWith(other Standing) Standing {
	s.Vetoed = s.Vetoed || other.Vetoed
	for _, lead := range other.Leads {
		s.add(lead.Rival, lead.By)
	}
	return s
}

// contest is one think.
type contest struct {
	entrants []entrant
	// byBucket is true if a bucket is picked first.
	byBucket bool
}

type entrant struct {
	*explain.Candidate
	bucket *explain.Bucket
}

func (e entrant) canWin() bool { return e.Utility > 0 && e.bucket.Utility > 0 }

// contestOf gives the think in which a decision took part: the agent's own, or that of an AI inside its tree.
func contestOf(p *model.Project, e *explain.Explanation, decision string) *contest {
	if decision == "" {
		return nil
	}
	var inNode func(n *explain.Node) *contest
	inNode = func(n *explain.Node) *contest {
		found := newContest(p, n.Text, n.Think, decision)
		for i := 0; found == nil && i < len(n.Children); i++ {
			found = inNode(&n.Children[i])
		}
		return found
	}
	if own := newContest(p, e.AI, &e.Think, decision); own != nil || e.Tree == nil {
		return own
	}
	return inNode(e.Tree)
}

func newContest(p *model.Project, ai string, think *explain.Think, decision string) *contest {
	if think == nil {
		return nil
	}
	c := &contest{byBucket: !slices.ContainsFunc(p.AIs, func(def model.AI) bool {
		return def.Name.Text == ai && def.Evaluate.Text == "all_buckets"
	})}
	takesPart := false
	for i := range think.Buckets {
		bucket := &think.Buckets[i]
		takesPart = takesPart || bucket.Name != "" && covers(bucket.Name, decision)
		for j := range bucket.Candidates {
			c.entrants = append(c.entrants, entrant{&bucket.Candidates[j], bucket})
			takesPart = takesPart || covers(decision, bucket.Candidates[j].Decision)
		}
	}
	if !takesPart {
		return nil
	}
	return c
}

// lead gives how far a is ahead of b, and what to call b in that.
func (c *contest) lead(a, b entrant) (rival string, by float64) {
	if c.byBucket && a.bucket != b.bucket {
		return b.bucket.Name + "/", math.Log(float64(a.bucket.Utility / b.bucket.Utility))
	}
	return b.Decision, math.Log(float64(a.Utility / b.Utility))
}

// best gives the entrant that would win among those of a kind.
func (c *contest) best(isOfKind func(entrant) bool) (best entrant, found bool) {
	for _, e := range c.entrants {
		if !e.canWin() || !isOfKind(e) {
			continue
		}
		if !found {
			best, found = e, true
		} else if _, by := c.lead(e, best); by > 0 {
			best = e
		}
	}
	return best, found
}

// inFavorOf gives the standing of a decision or a bucket, with a target's name or none.
func (c *contest) inFavorOf(decision, target string) (s Standing) {
	isWanted := func(e entrant) bool {
		return covers(decision, e.Decision) && (target == "" || e.Target.Name == target)
	}
	wanted, found := c.best(isWanted)
	if !found {
		return c.veto(isWanted)
	}
	for _, e := range c.entrants {
		if e.canWin() && !isWanted(e) {
			s.add(c.lead(wanted, e))
		}
	}
	return s
}

// against gives the standing of all else against a decision that must not win.
func (c *contest) against(decision string) (s Standing) {
	barred, canWin := c.best(func(e entrant) bool { return covers(decision, e.Decision) })
	other, hasRival := c.best(func(e entrant) bool { return !covers(decision, e.Decision) })
	if canWin && hasRival {
		_, by := c.lead(other, barred)
		s.add("never "+decision, by)
	}
	return s
}

func (c *contest) veto(isWanted func(entrant) bool) Standing {
	s := Standing{Vetoed: true}
	outside, name := math.Inf(1), ""
	for _, e := range c.entrants {
		for _, k := range slices.Concat(e.bucket.Considerations, e.Considerations) {
			if !isWanted(e) || !k.Vetoed || k.Input == nil || len(k.Range) != 2 {
				continue
			}
			x := float64((*k.Input - k.Range[0]) / (k.Range[1] - k.Range[0]))
			// Inside the range it is the curve that gives 0, and it most likely rises toward the middle.
			if by := math.Abs(x - 0.5); by < outside {
				outside, name = by, k.Name
			}
		}
	}
	s.add("veto "+name, min(0.5-outside-pastVeto, -outside*pastVeto))
	if len(s.Leads) == 0 {
		s.add("veto", -1)
	}
	return s
}
