package inspector

import (
	"cmp"

	"github.com/uai-runtime/uai/internal/tools/history"
)

// recordingReply is what a frame says of the recording that it shows.
type recordingReply struct {
	Name     string `json:"name"`
	Thinks   int    `json:"thinks"`
	Changed  int    `json:"changed"`
	Unknown  int    `json:"unknown"`
	CutShort bool   `json:"cut_short"`
	// Replaying is true until the frame is of the present definitions and the watched agent. Edition rises then.
	Replaying bool   `json:"replaying"`
	Edition   int    `json:"edition"`
	Error     string `json:"error,omitempty"`
	// Changes lists every history.Change.
	Changes *part `json:"changes,omitempty"`
	// Verdict is about the watched agent's latest think.
	Verdict *history.Verdict `json:"verdict,omitempty"`
}

// openRecording fills a capture from its playback, if it has one. A page starts at the first change.
func (c *capture) openRecording(request *frameRequest) *recordingReply {
	if c.playback == nil {
		return nil
	}
	shown, ready := c.playback.Under(c.program, request.Agent)
	c.past, c.minds = shown.View, shown.View
	if shown.Agent == request.Agent && shown.Mind != nil {
		c.minds = shown.Mind
	}
	c.activities, c.plane = shown.Activities, shown.Plane
	c.present = instantOf(&shown.Moments[len(shown.Moments)-1])
	if !shown.InSandbox {
		c.grid = nil
	}
	if request.At == 0 && len(shown.Changes) > 0 {
		request.At = shown.Changes[0].First
	}
	request.At = cmp.Or(request.At, 1)
	reply := &recordingReply{
		Name: c.playback.Name, Thinks: shown.Report.Thinks, Changed: shown.Report.Changed,
		Unknown: shown.Report.Unknown, CutShort: shown.Report.CutShort, Replaying: !ready, Edition: shown.Edition + 1,
		Verdict: shown.Verdict(request.Agent, &shown.Moments[max(shown.Find(request.At), 0)]),
	}
	if shown.Err != nil {
		reply.Error = shown.Err.Error()
	}
	if have := &request.Have; have.Edition != reply.Edition {
		have.Moment, have.Explained = 0, 0
		reply.Changes = newPart(append([]history.Change{}, shown.Changes...)).unless(have.Changes)
	}
	return reply
}
