package inspector

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// frameRequest is what a page wants to see, and what it has already.
type frameRequest struct {
	Page string `json:"page"`
	// Agent is the serial of the entity that it watches, or 0.
	Agent uint64 `json:"agent"`
	// At is the serial of the moment that the whole frame is to show, or 0 for the present. Moment moves only the
	// explanation.
	At     int64        `json:"at"`
	Moment int64        `json:"moment"`
	Breaks []breakpoint `json:"breaks"`
	Hidden bool         `json:"hidden"`
	Have   struct {
		Session string `json:"session"`
		// Log, Moment and Explained are serials: of its last log line, its last moment, and the one that it shows.
		Log       int64  `json:"log"`
		Moment    int64  `json:"moment"`
		Explained int64  `json:"explained"`
		Tuning    int    `json:"tuning"`
		Roster    string `json:"roster"`
		Ground    string `json:"ground"`
		Problems  string `json:"problems"`
		Project   string `json:"project"`
		Curves    string `json:"curves"`
		OwnLogs   string `json:"own_logs"`
		PastLogs  string `json:"past_logs"`
		Changes   string `json:"changes"`
		Edition   int    `json:"edition"`
	} `json:"have"`
}

// frameReply is the answer. What the page has already is left out.
type frameReply struct {
	Session    string      `json:"session"`
	Tick       int64       `json:"tick"`
	Time       float64     `json:"time"`
	Writes     bool        `json:"writes"`
	Pace       pace        `json:"pace"`
	Activities []string    `json:"activities"`
	Bodies     bodyTable   `json:"bodies"`
	Logs       []logLine   `json:"logs"`
	Keys       []keyValue  `json:"keys"`
	Claims     []heldClaim `json:"claims"`
	Watched    watched     `json:"watched"`
	Roster     *part       `json:"roster,omitempty"`
	Ground     *part       `json:"ground,omitempty"`
	Problems   *part       `json:"problems,omitempty"`
	Project    *part       `json:"project,omitempty"`
	Tuning     *tune.View  `json:"tuning,omitempty"`
	// Sandbox is true if the world can play on from a past moment.
	Sandbox bool `json:"sandbox"`
	// Present is where the world is. Past is nil unless the rest of the frame shows an earlier moment.
	Present   instant         `json:"present"`
	Past      *pastReply      `json:"past,omitempty"`
	Recording *recordingReply `json:"recording,omitempty"`
}

// part is something that seldom changes.
type part struct {
	Digest string          `json:"digest"`
	Value  json.RawMessage `json:"value"`
}

func newPart(value any) *part {
	// Parts hold only strings and whole numbers, which always encode.
	data, _ := json.Marshal(value)
	digest := fnv.New64a()
	digest.Write(data)
	return &part{strconv.FormatUint(digest.Sum64(), 36), data}
}

func (p *part) unless(have string) *part {
	if p == nil || p.Digest == have {
		return nil
	}
	return p
}

// member is what seldom changes about a body.
type member struct {
	Serial uint64 `json:"serial"`
	Name   string `json:"name"`
	AI     string `json:"ai"`
	Team   string `json:"team"`
}

// bodyTable is the rest, in the roster's order. Places holds x, y and the target's x, y of each.
type bodyTable struct {
	Places     coordinates `json:"places"`
	Activities []int       `json:"activities"`
	// Flapping holds indexes.
	Flapping []int `json:"flapping"`
	// Restarting words the restart loops of the bodies that are in any, by index.
	Restarting map[int][]string `json:"restarting"`
}

// coordinates encode briefly, with null for what is nil or infinite.
type coordinates []float64

func (all coordinates) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, v := range all {
		if i > 0 {
			out = append(out, ',')
		}
		if math.Abs(v) <= math.MaxFloat32 {
			out = strconv.AppendFloat(out, v, 'g', 7, 64)
		} else {
			out = append(out, "null"...)
		}
	}
	return append(out, ']'), nil
}

func (all coordinates) with(plane geom.Plane, v geom.Vec) coordinates {
	east, north := plane.Flatten(v)
	return append(all, east, north)
}

// problems is the Problems panel.
type problems struct {
	// Refused is true if the last reload was, and Diagnostics is then its mistakes.
	Refused     bool              `json:"refused"`
	Diagnostics model.Diagnostics `json:"diagnostics"`
	Running     model.Diagnostics `json:"running"`
}

func (in *Inspector) frameOf(c *capture, request *frameRequest) *frameReply {
	have := &request.Have
	if have.Session != c.session {
		have.Log = 0
		have.Moment = 0
		have.Explained = 0
		request.Moment = 0
		request.At = 0
	}
	recording := c.openRecording(request)
	past := c.lookBack(request)
	roster, table := tabulate(c)
	newLogs, _ := slices.BinarySearchFunc(c.logs, have.Log+1, func(l logLine, serial int64) int {
		return cmp.Compare(l.Serial, serial)
	})
	f := &frameReply{
		Session: c.session, Tick: c.shown.Tick, Time: c.shown.Time, Writes: in.writes, Pace: c.pace,
		Sandbox: c.sandbox, Present: c.present, Past: past, Recording: recording,
		Claims:     append([]heldClaim{}, c.claims...),
		Activities: append([]string{}, c.activities...),
		Bodies:     table, Logs: append([]logLine{}, c.logs[newLogs:]...), Keys: c.keys, Watched: watchedOf(c, request),
		Roster: newPart(roster).unless(have.Roster), Ground: in.ground.of(c.grid).unless(have.Ground),
		Problems: newPart(problemsOf(c)).unless(have.Problems),
		Project:  in.facts.of(cmp.Or(c.inForce, c.program)).unless(have.Project),
	}
	if view := in.tuner.Follow(c.loaded, c.loads); view.Revision != have.Tuning {
		f.Tuning = view
	}
	return f
}

func tabulate(c *capture) ([]member, bodyTable) {
	bodies := slices.SortedFunc(slices.Values(c.bodies), func(a, b history.Body) int {
		return cmp.Compare(a.Serial, b.Serial)
	})
	roster := make([]member, len(bodies))
	table := bodyTable{Activities: make([]int, len(bodies)), Flapping: []int{}, Restarting: map[int][]string{}}
	for i, b := range bodies {
		roster[i] = member{b.Serial, b.Name, b.AI, b.Team}
		if b.Name == "" {
			roster[i].Name = "#" + strconv.FormatUint(b.Serial, 10)
		}
		table.Places = table.Places.with(c.plane, b.At).with(c.plane, b.Target)
		table.Activities[i] = b.Activity
		if len(b.Loops) > 0 {
			table.Restarting[i] = b.Loops
		}
		if b.Flapping {
			table.Flapping = append(table.Flapping, i)
		}
	}
	return roster, table
}

func problemsOf(c *capture) problems {
	p := problems{Refused: c.troubles.Refused != nil, Running: append(model.Diagnostics{}, c.troubles.Warnings...)}
	p.Diagnostics = c.troubles.Refused
	if !p.Refused {
		p.Diagnostics = append(model.Diagnostics{}, c.loaded.Warnings...)
	}
	for i := range p.Running {
		p.Running[i].Source = sourceLine(c.loaded.Project.Files, p.Running[i].File, p.Running[i].Line)
	}
	return p
}

func sourceLine(files []model.File, path string, number int) string {
	if at := slices.IndexFunc(files, func(f model.File) bool { return f.Path == path }); at >= 0 {
		for line := range strings.Lines(files[at].Text) {
			number--
			if number == 0 {
				return strings.TrimSuffix(line, "\n")
			}
		}
	}
	return ""
}
