package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

const (
	barCells = 10
	// widestLabel clips a consideration that is named by a long expression.
	widestLabel = 44
	// shownTargets is how many of one decision's candidates are shown, unless all are asked for.
	shownTargets = 3
)

// Explainer prints explanations.
type Explainer struct {
	Console *console.Console
	Indent  string
	// All shows every candidate, node and item, not just those that matter most.
	All bool
}

// Summary gives what explanations need not hold for Explanation to print them.
func (x Explainer) Summary() frame.Summary {
	if x.All {
		return frame.Summary{OmitItems: true}
	}
	return frame.Summary{Targets: shownTargets, OmitItems: true}
}

// Explanation prints what an agent chose and why, and the tree that it runs.
func (x Explainer) Explanation(e *explain.Explanation) {
	isTree := len(e.Buckets) == 0 && e.Tree != nil
	headline := console.Yellow.Of("chose nothing")
	switch {
	case isTree && e.Tree.Status == "running":
		headline = console.Green.Of("is running " + strings.Join(runningPath(e.Tree), " › "))
	case isTree && e.Tree.Status != "":
		headline = console.Normal.Of("ended its tree with " + e.Tree.Status)
	case isTree:
		headline = console.Normal.Of("has not run its tree")
	case e.Chosen != nil && e.ThoughtAt == 0:
		headline = console.Normal.F("would choose %s%s, utility %s", e.Chosen.Decision,
			aim(e.Chosen.Target, e.Chosen.With, e.Agent), number(e.Chosen.Utility))
	case e.Chosen != nil:
		headline = console.Green.F("chose %s%s, utility %s", e.Chosen.Decision,
			aim(e.Chosen.Target, e.Chosen.With, e.Agent), number(e.Chosen.Utility))
	}
	x.Console.Line(console.Normal.F("%sTick %d: ", x.Indent, e.Tick), console.Bold.Of(e.Agent),
		console.Normal.F(" (%s) ", e.AI), headline)
	if !isTree {
		x.Console.Line()
		x.think(&e.Think, e.Agent)
	}
	if e.Tree != nil && (isTree || len(e.Tree.Children) > 0) {
		x.Console.Line()
		x.tree(e)
	}
	for i := range e.WindDowns {
		x.Console.Line()
		x.tree(&explain.Explanation{Agent: e.Agent, Tick: e.Tick, Tree: &e.WindDowns[i]})
	}
}

func number(n explain.Number) string { return console.Number(float64(n)) }

func aim(target explain.Target, with explain.With, agent string) string {
	if name := target.String(); name != "" && name != agent {
		return " → " + name + withText(with)
	}
	return withText(with)
}

func withText(with fmt.Stringer) string { return strings.TrimSuffix(" "+with.String(), " ") }

func source(p explain.Place) console.Text {
	if p.File == "" {
		return console.Text{}
	}
	return console.Dim.Of(place(filepath.Base(p.File), p.Line))
}

func (x Explainer) ratings() *console.Table {
	return &console.Table{Indent: x.Indent, Limit: widestLabel + 8}
}

func (x Explainer) think(think *explain.Think, agent string) {
	if think.Note != "" {
		x.Console.Line(console.Yellow.Of(x.Indent + "Note: " + think.Note + "."))
	}
	var topBucket, top explain.Number
	for _, bucket := range think.Buckets {
		topBucket = max(topBucket, bucket.Utility)
		for _, candidate := range bucket.Candidates {
			top = max(top, candidate.Utility)
		}
	}
	table := x.ratings()
	for i, bucket := range think.Buckets {
		indent := ""
		if bucket.Name != "" {
			indent = "  "
			if i > 0 {
				table.Row()
			}
			ratingRows(table, console.Bold.Of(bucket.Name), "    ", &bucket.Rating, topBucket, bucket.Place, "")
		}
		if bucket.VetoedBy == "" || x.All {
			x.candidates(table, indent, &bucket, think.Chosen, top, agent)
		} else if names := decisionNames(&bucket); len(names) > 0 {
			line := "    not scored: " + strings.Join(names, ", ")
			// A bucket with no name has no row of its own to give the reason.
			if bucket.Name == "" {
				line += " (" + bucket.Reason + ")"
			}
			table.Row(console.Dim.Of(line))
		}
	}
	table.Print(x.Console)
}

func decisionNames(bucket *explain.Bucket) (names []string) {
	for _, candidate := range bucket.Candidates {
		names = append(names, strings.TrimPrefix(candidate.Decision, bucket.Name+"/"))
	}
	return slices.Compact(names)
}

func (x Explainer) candidates(
	table *console.Table, indent string, bucket *explain.Bucket, chosen *explain.Choice, top explain.Number,
	agent string,
) {
	ranked := slices.Concat(bucket.NoTarget, bucket.Candidates)
	slices.SortStableFunc(ranked, func(a, b explain.Candidate) int { return cmp.Compare(b.Utility, a.Utility) })
	seen := map[string]int{}
	hidden := bucket.Omitted
	for _, candidate := range ranked {
		won := chosen != nil && chosen.Decision == candidate.Decision &&
			chosen.Target.String() == candidate.Target.String() && chosen.With == candidate.With
		seen[candidate.Decision]++
		if seen[candidate.Decision] > shownTargets && !x.All && !won && !candidate.Running {
			hidden++
			continue
		}
		name := strings.TrimPrefix(candidate.Decision, bucket.Name+"/") + aim(candidate.Target, candidate.With, agent)
		label := console.Bold.Of(indent + "  " + name)
		note := ""
		if won {
			label = console.Green.Of(indent + "▶ " + name)
		}
		if candidate.Running {
			note = ", running"
		}
		if chosen != nil && candidate.Utility < chosen.Utility && number(candidate.Utility) == number(chosen.Utility) {
			note += ", " + number(chosen.Utility-candidate.Utility) + " below the winner"
		}
		if holders := strings.Join(candidate.ClaimedBy, ", "); !strings.Contains(candidate.Reason, holders) {
			note += ", held by " + holders
		}
		if candidate.Job != "" && seen[candidate.Decision] == 1 {
			note += ", its job was interrupted at " + candidate.Job
		}
		if len(candidate.StealsFrom) > 0 {
			note += ", steals from " + strings.Join(candidate.StealsFrom, ", ")
		}
		ratingRows(table, label, indent+"    ", &candidate.Rating, top, candidate.Place, note)
	}
	if hidden > 0 {
		noun := "more target"
		if slices.ContainsFunc(ranked, func(c explain.Candidate) bool { return c.With != "" }) {
			noun = "more candidate"
		}
		table.Row(console.Dim.F("%s  … and %s with less utility (--all shows them)", indent,
			console.Count(hidden, noun)))
	}
}

// ratingRows adds a row for a rating, with its bar drawn against the top one, and one for each consideration.
func ratingRows(
	table *console.Table, label console.Text, indent string, r *explain.Rating, top explain.Number, at explain.Place,
	note string,
) {
	if r.VetoedBy == "" {
		formula := "score " + number(r.Score) + " × weight " + number(r.Weight)
		if r.Inertia != 0 {
			formula += " × inertia " + number(1+r.Inertia)
		}
		if r.BucketScore != 0 {
			formula += " × bucket " + number(r.BucketScore)
		}
		if r.Hysteresis != 0 {
			formula += ", with hysteresis " + number(r.Hysteresis) + " counts as " + number(r.Utility+r.Hysteresis)
		}
		if r.Note != "" {
			note += "; " + r.Note
		}
		table.Row(label, console.Green.Of(console.Bar(float64(r.Utility/top), barCells)),
			console.Bold.Of(number(r.Utility)), console.Normal.Of(formula+note), source(at))
	} else if slices.ContainsFunc(r.Considerations, func(c explain.Consideration) bool { return c.Vetoed }) {
		table.Row(label, console.Red.Of("vetoed"), console.Normal.Of("0"),
			console.Normal.Of(strings.TrimPrefix(note, ", ")), source(at))
	} else {
		table.Row(label, console.Red.Of("vetoed"), console.Normal.Of("0"), console.Red.Of(r.Reason+note), source(at))
	}
	for _, c := range r.Considerations {
		bar, score, detail := consideration(&c)
		if c.Vetoed {
			bar = console.Red.Of("veto")
			detail = console.Red.Of(cmp.Or(r.Reason, detail.Text))
		}
		if c.Latched {
			detail.Text = strings.TrimSpace(detail.Text + " (latched)")
		}
		table.Row(console.Normal.Of(indent+console.Clip(c.Name, widestLabel)), bar, score, detail, source(c.Place))
	}
}

func consideration(c *explain.Consideration) (bar, score, detail console.Text) {
	detail = console.Dim.Of(c.Detail)
	switch {
	case c.Kind == explain.Scored && c.Input != nil:
		input := "input " + number(*c.Input)
		if len(c.Range) == 2 {
			input += " in [" + number(c.Range[0]) + ", " + number(c.Range[1]) + "]"
		}
		detail.Text = strings.TrimSuffix(input+", "+c.Detail, ", ")
		return console.Cyan.Of(console.Bar(float64(c.Score), barCells)), console.Normal.Of(number(c.Score)), detail
	case c.Kind == explain.Modifier && c.Input != nil:
		return console.Magenta.Of("weight"), console.Normal.Of(number(*c.Input)), detail
	case c.Kind == explain.Modifier:
		return console.Dim.Of("no effect"), score, detail
	case c.Kind == explain.Setter:
		return console.Dim.Of("sets"), score, detail
	}
	return console.Cyan.Of("passes"), score, detail
}
