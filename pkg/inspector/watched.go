package inspector

import (
	"slices"

	"github.com/uai-runtime/uai/pkg/explain"
)

// watched is the part of a frame about the entity that the page watches.
type watched struct {
	Serial uint64      `json:"serial"`
	Gone   bool        `json:"gone"`
	Spans  []shownSpan `json:"spans"`
	// Oldest is the serial of the first moment that is still kept, and Moments are those that the page lacks.
	Oldest    int64         `json:"oldest"`
	Moments   []briefMoment `json:"moments"`
	Explained *explained    `json:"explained,omitempty"`
}

type shownSpan struct {
	Activity int     `json:"activity"`
	Since    float64 `json:"since"`
	Flapping bool    `json:"flapping,omitempty"`
}

// briefMoment is what the timeline draws of a moment: each decision's best utility, and that of each
// named option of a utility selector.
type briefMoment struct {
	Serial    int64                     `json:"serial"`
	Tick      int64                     `json:"tick"`
	Time      float64                   `json:"time"`
	Utilities map[string]explain.Number `json:"utilities"`
}

func watchedOf(c *capture, request *frameRequest) watched {
	out := watched{
		Serial: request.Agent, Gone: c.gone, Spans: make([]shownSpan, len(c.spans)), Moments: []briefMoment{},
	}
	for i, s := range c.spans {
		out.Spans[i] = shownSpan{s.activity, float64(s.since) / 1e9, s.flapping}
	}
	for i, m := range c.moments {
		out.Oldest = c.moments[0].serial
		if m.serial > request.Have.Moment {
			out.Moments = append(out.Moments, m.brief())
		}
		wanted := m.serial == request.Moment || request.Moment == 0 && i == len(c.moments)-1
		if wanted && m.serial != request.Have.Explained {
			out.Explained = m.explained(c.plane)
		}
	}
	return out
}

func (m *moment) brief() briefMoment {
	out := briefMoment{m.serial, m.explanation.Tick, m.time, map[string]explain.Number{}}
	for _, think := range thinksOf(&m.explanation) {
		for _, bucket := range think.Buckets {
			for _, c := range slices.Concat(bucket.Candidates, bucket.NoTarget) {
				out.Utilities[c.Decision] = max(out.Utilities[c.Decision], c.Utility)
			}
		}
	}
	walk(m.explanation.Tree, func(n *explain.Node) {
		if n.Rating != nil && n.Name != "" {
			out.Utilities[n.Name] = n.Rating.Utility
		}
	})
	return out
}
