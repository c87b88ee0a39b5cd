package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/world/frame"
)

// WaitingJob names the step at which an interrupted job under an idle node would go on. It is empty if there is none.
func (r *Run) WaitingJob(n *Node) string {
	if n.forget == nil {
		for _, child := range n.Children {
			if step := r.WaitingJob(child); step != "" {
				return step
			}
		}
		return ""
	}
	aborted := Unstamp(r.timerNamed(n, "aborted"))
	if !r.isBookmarked(n.Children[0]) || n.Arg != nil && r.Passed(aborted, frame.Nanos(n.Arg.Num(&r.Frame))) {
		return ""
	}
	var names []string
	for {
		next := slices.IndexFunc(n.Children, r.isBookmarked)
		if next < 0 {
			return strings.Join(append(names, cmp.Or(n.Name, n.Type)), " › ")
		}
		if n.Name != "" {
			names = append(names, n.Name)
		}
		n = n.Children[next]
	}
}

func (r *Run) isBookmarked(n *Node) bool { return r.timerNamed(n, markName) == wasRunning }

// timerNamed gives 0 for one that the node lacks.
func (r *Run) timerNamed(n *Node, name string) uint64 {
	if at := slices.IndexFunc(n.Timers, func(f Field) bool { return f.Name == name }); at >= 0 {
		return *r.Timer(n.Timers[at].At)
	}
	return 0
}
