package inspector

import (
	"maps"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/pkg/explain"
)

// watched is the part of a frame about the entity that the page watches.
type watched struct {
	Serial uint64      `json:"serial"`
	Gone   bool        `json:"gone"`
	Spans  []shownSpan `json:"spans"`
	// Of the moments that the page has, those from the serial Oldest to Kept still hold. Moments are those after.
	Oldest  int64         `json:"oldest"`
	Kept    int64         `json:"kept"`
	Moments []briefMoment `json:"moments"`
	// Shown is the serial of the explanation that goes with the frame, or 0 if none does.
	Shown     int64      `json:"shown"`
	Explained *explained `json:"explained,omitempty"`
	// Logs are its last lines until the moment shown.
	Logs *part `json:"logs,omitempty"`
}

// shownSpan is the start of an activity. The last has Until if the entity is gone.
type shownSpan struct {
	Activity int     `json:"activity"`
	Since    float64 `json:"since"`
	Until    float64 `json:"until,omitempty"`
	Flapping bool    `json:"flapping,omitempty"`
}

// briefMoment is what the timeline draws of a moment: each decision's best utility, and that of each
// named option of a utility selector.
type briefMoment struct {
	instant
	Utilities utilities `json:"utilities"`
}

type utilities map[string]explain.Number

func watchedOf(c *capture, request *frameRequest) watched {
	agent := request.Agent
	out := watched{Serial: agent, Gone: c.gone, Spans: spansOf(c.past, agent)}
	had := c.past.Find(request.Have.Moment)
	if len(c.past.Moments) > 0 {
		out.Oldest = c.past.Moments[0].Serial
	}
	if had >= 0 {
		out.Kept = c.past.Moments[had].Serial
	}
	out.Moments = briefMoments(c.minds, agent, c.past.Moments[had+1:])
	if agent != 0 {
		out.Logs = c.logsOf(agent, c.shown.Serial).unless(request.Have.OwnLogs)
	}
	shown := c.agent
	if at := c.past.Find(request.Moment); at >= 0 {
		shown = c.recall(agent, &c.past.Moments[at])
	} else if c.gone && request.At == 0 {
		shown = c.recall(agent, c.past.LastSeen(agent))
	}
	if shown != nil {
		out.Shown = shown.serial
	}
	if shown != nil && shown.serial != request.Have.Explained {
		out.Explained = shown.explained(c.plane)
	}
	return out
}

// spansOf marks the two spans that led to each flap.
func spansOf(past *history.View, agent uint64) []shownSpan {
	spans := []shownSpan{}
	var last *history.Moment
	var flappedAt int64
	for m, b := range history.Bodies.Between(past, agent, 0, math.MaxInt64) {
		if b.Activity != history.PlainEntity && (len(spans) == 0 || spans[len(spans)-1].Activity != b.Activity) {
			spans = append(spans, shownSpan{Activity: b.Activity, Since: m.Seconds()})
		}
		for i := max(len(spans)-2, 0); i < len(spans) && b.Flapping && b.FlappedAt != flappedAt; i++ {
			spans[i].Flapping = true
		}
		last, flappedAt = m, b.FlappedAt
	}
	if len(spans) > 0 && last.Serial != past.Moments[len(past.Moments)-1].Serial {
		spans[len(spans)-1].Until = last.Seconds()
	}
	return spans
}

func briefMoments(minds *history.View, agent uint64, moments []history.Moment) []briefMoment {
	briefs := make([]briefMoment, len(moments))
	if len(moments) == 0 {
		return briefs
	}
	first, last := moments[0].Serial, moments[len(moments)-1].Serial
	thinks, nodes := map[int64]utilities{}, map[int64]utilities{}
	for m, think := range history.Thinks.Between(minds, agent, first, last) {
		thinks[m.Serial] = utilitiesOf(&explain.Explanation{Think: think})
	}
	for m, doing := range minds.Doings(agent, first, last) {
		nodes[m.Serial] = utilitiesOf(&doing)
	}
	earlier, _ := history.Thinks.Latest(minds, agent, first)
	latest := utilitiesOf(&explain.Explanation{Think: earlier})
	for i := range moments {
		if think, thought := thinks[moments[i].Serial]; thought {
			latest = think
		}
		briefs[i] = briefMoment{instantOf(&moments[i]), utilities{}}
		if all, lives := nodes[moments[i].Serial]; lives {
			maps.Copy(all, latest)
			briefs[i].Utilities = all
		}
	}
	return briefs
}

func utilitiesOf(e *explain.Explanation) utilities {
	all := utilities{}
	for _, think := range history.ThinksOf(e) {
		for _, bucket := range think.Buckets {
			for _, c := range slices.Concat(bucket.Candidates, bucket.NoTarget) {
				all[c.Decision] = max(all[c.Decision], c.Utility)
			}
		}
	}
	history.Walk(e.Tree, func(n *explain.Node) {
		if n.Rating != nil && n.Name != "" {
			all[n.Name] = n.Rating.Utility
		}
	})
	return all
}
