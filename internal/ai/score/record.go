package score

import (
	"fmt"
	"math"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// NewRecord makes an empty record of a rating.
func NewRecord() explain.Rating { return explain.Rating{Considerations: []explain.Consideration{}} }

// PlaceOf gives a position as an explanation holds it.
func PlaceOf(pos model.Pos) explain.Place {
	return explain.Place{File: pos.File, Line: pos.Line, Column: pos.Column}
}

// Veto notes, in a record that may be nil, the first thing that vetoed.
func Veto(record *explain.Rating, by, reason string) {
	if record != nil && record.VetoedBy == "" {
		record.VetoedBy = by
		record.Reason = reason
		record.Utility = 0
	}
}

// Conclude fills in a record that may be nil.
func Conclude(record *explain.Rating, score, weight, utility float64) {
	if record == nil {
		return
	}
	record.Score = explain.Number(score)
	record.Weight = explain.Number(weight)
	record.Utility = explain.Number(utility)
	if score > 0 && weight == 0 {
		Veto(record, "weight", "its weight is 0")
	}
}

// record describes a result. It evaluates parts again to do so, which is safe since thinking changes nothing.
func (c *Consideration) record(f *frame.Frame, result float64, pass *Pass) {
	out := explain.Consideration{
		Name: c.Name, Kind: c.Kind(), Score: explain.Number(store.Bool(result != 0 && result != notApplied)),
		Vetoed: result == 0, Latched: c.isLatched(pass), Place: PlaceOf(c.Pos),
	}
	var details []string
	for _, setter := range c.Setters {
		details = append(details, setter.Key.Name+" = "+f.Show(setter.Key.Type, f.Read(setter.Key, f.Self)))
	}
	holds := c.When == nil || c.When.Bool(f)
	var detail string
	if c.When != nil && c.When.Op != expr.OpKey {
		detail = c.When.Detail(f)
	}
	if detail != "" {
		details = append(details, detail)
	}
	switch {
	case c.Modifier != nil && out.Score == 1:
		out.Input = new(explain.Number(max(result, 0)))
	case c.Input != nil && !c.Auto && (holds || out.Latched):
		describeScore(&out, c.Input.Num(f), c.From.Num(f), c.To.Num(f))
		out.Score = explain.Number(result)
	}
	out.Detail = strings.Join(details, ", ")
	pass.Record.Considerations = append(pass.Record.Considerations, out)
	// Only the first veto is worded.
	if !out.Vetoed || pass.Record.VetoedBy != "" {
		return
	}
	reason := "the game's code panicked"
	if !holds {
		reason = fmt.Sprintf("`%s` is false", c.When.Text)
	}
	switch {
	case out.X != nil && math.IsNaN(float64(*out.Input)):
		reason = fmt.Sprintf("`%s` is nil, which scores 0", c.Input.Text)
	case out.X != nil:
		reason = fmt.Sprintf("`%s` is %s, which scores 0", c.Input.Text, c.showInput(f, float64(*out.Input)))
	case detail != "":
		reason += " (" + detail + ")"
	}
	Veto(pass.Record, c.Name, reason)
}

// showInput rounds an input no further than to one that is vetoed just as it is.
func (c *Consideration) showInput(f *frame.Frame, input float64) string {
	const leastDigits = 4
	from, to := c.From.Num(f), c.To.Num(f)
	_, isGames := c.Curve.(*GameCurve)
	digits := frame.EnoughDigits(leastDigits, func(digits int) bool {
		return isGames || (c.Score(frame.Round(input, digits), from, to) == 0) == (c.Score(input, from, to) == 0)
	})
	return frame.ShowExactly(frame.Round(input, digits))
}

func describeScore(out *explain.Consideration, input, from, to float64) {
	out.Input = new(explain.Number(input))
	out.X = new(explain.Number(Scale(input, from, to)))
	out.Range = []explain.Number{explain.Number(from), explain.Number(to)}
}

func (s *Set) recordNoWeight(tally *Tally, pass *Pass) {
	if pass.Record == nil {
		return
	}
	for i, c := range s.Ordered {
		if c.listed == tally.modifiedBy {
			pass.Record.Considerations[i].Vetoed = true
			Veto(pass.Record, c.Name, "the modifier gives no weight")
		}
	}
}
