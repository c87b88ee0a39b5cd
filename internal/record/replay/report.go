package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/pkg/explain"
)

// examples is how many thinks a Change shows.
const examples = 3

// Report is what edited definitions would have chosen differently.
type Report struct {
	// Thinks is the sum of Same, Changed and Unknown.
	Thinks  int `json:"thinks"`
	Same    int `json:"same"`
	Changed int `json:"changed"`
	Unknown int `json:"unknown"`
	// FirstTick and LastTick are those of the first and the last think.
	FirstTick int64 `json:"first_tick"`
	LastTick  int64 `json:"last_tick"`
	CutShort  bool  `json:"cut_short"`
	// Edited is true if any think was recorded under definitions that mean something else.
	Edited bool `json:"edited"`
	// First is the earliest change, or nil.
	First *Example `json:"first"`
	// Changes and Missing have the most frequent first.
	Changes []*Change  `json:"changes"`
	Missing []*Missing `json:"missing"`
}

// Change is the thinks that went from one decision to another. A decision is empty for none, and the
// two are the same where only the target changed.
type Change struct {
	AI    string `json:"ai"`
	From  string `json:"from"`
	To    string `json:"to"`
	Count int    `json:"count"`
	// Examples are the first think, and the first ones after it that do not just repeat it.
	Examples []Example `json:"examples"`

	// latest is each example agent's last tick with this change.
	latest map[string]int64
}

// Example is one think. From is the recorded choice and To the new one; either is nil for none.
type Example struct {
	Tick  int64           `json:"tick"`
	Agent string          `json:"agent"`
	AI    string          `json:"ai"`
	From  *explain.Choice `json:"from"`
	To    *explain.Choice `json:"to"`
}

// Gap is something that a think needs and a recording lacks.
type Gap struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// Missing is a gap, the number of thinks that met it, and the first of them.
type Missing struct {
	Gap
	Count   int    `json:"count"`
	Tick    int64  `json:"tick"`
	Agent   string `json:"agent"`
	Message string `json:"message"`
}

func (g Gap) message() string {
	format, known := map[string]string{
		"key":       "the key %s was not recorded as it is now declared",
		"bound":     "the game's value of %s was not recorded for an entity that the think did not look at",
		"age":       "when %s was written was not recorded",
		"function":  "the game's %s() was not recorded with these arguments",
		"navigator": "the navigator's %s was not recorded for these points and this filter",
		"option":    "the answer of the game's %s was not recorded this far out",
		"curve":     "the curve %s is the game's own, and its stand-in would be a guess",
		"history":   "whether %s had ended before the recording began is not known",
		"latch":     "what %s would have latched when it started is not known",
		"claim":     "nothing claimed %s in the recording, so who would have held it is not known",
		"steal":     "nobody could steal %s in the recording, so its holders' utilities are not known",
		"ai":        "the recorded AI %s is gone, or no longer stands in the same place",
		"unsteady":  "the game gave a think of %s different answers when asked twice, so it cannot be replayed",
	}[g.Kind]
	if !known {
		format = "the game's " + g.Kind + " %s was not recorded with these inputs, and its stand-in would be a guess"
	}
	return fmt.Sprintf(format, g.Name)
}

// rounded keeps as many digits of a utility as a recording does.
func rounded(utility float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(utility, 'g', -1, 32), 64)
	return short
}

type tally struct {
	Report
	changes map[[3]string]*Change
	missing map[Gap]*Missing
}

func newTally() *tally {
	return &tally{Report{Changes: []*Change{}, Missing: []*Missing{}}, map[[3]string]*Change{}, map[Gap]*Missing{}}
}

// add counts a think, which has no choices unless they differ.
func (t *tally) add(think Example, gaps []Gap) {
	t.Thinks++
	if t.Thinks == 1 {
		t.FirstTick = think.Tick
	}
	t.LastTick = think.Tick
	switch {
	case len(gaps) > 0:
		t.Unknown++
	case think.From == nil && think.To == nil:
		t.Same++
	default:
		t.addChange(think)
	}
	for _, gap := range gaps {
		if t.missing[gap] == nil {
			t.missing[gap] = &Missing{Gap: gap, Tick: think.Tick, Agent: think.Agent, Message: gap.message()}
			t.Missing = append(t.Missing, t.missing[gap])
		}
		t.missing[gap].Count++
	}
}

func (t *tally) addChange(think Example) {
	t.Changed++
	if t.First == nil {
		t.First = &think
	}
	kind := [3]string{think.AI, decisionOf(think.From), decisionOf(think.To)}
	c := t.changes[kind]
	if c == nil {
		c = &Change{AI: kind[0], From: kind[1], To: kind[2], latest: map[string]int64{}}
		t.changes[kind] = c
		t.Changes = append(t.Changes, c)
	}
	c.Count++
	if len(c.Examples) < examples {
		if latest, seen := c.latest[think.Agent]; !seen || think.Tick > latest+1 {
			c.Examples = append(c.Examples, think)
		}
		c.latest[think.Agent] = think.Tick
	}
}

func decisionOf(c *explain.Choice) string {
	if c == nil {
		return ""
	}
	return c.Decision
}

func (t *tally) finish(cutShort bool) *Report {
	t.CutShort = cutShort
	slices.SortStableFunc(t.Changes, func(a, b *Change) int { return cmp.Compare(b.Count, a.Count) })
	slices.SortStableFunc(t.Missing, func(a, b *Missing) int { return cmp.Compare(b.Count, a.Count) })
	return &t.Report
}
