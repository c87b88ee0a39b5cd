package decode

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// MaxFileBytes bounds what is read of one file.
	MaxFileBytes = 4 << 20
	// maxValues bounds a file's values, since the parsers need some hundred bytes for each.
	maxValues = 500_000
	// MaxNesting bounds the recursion of everything that walks definitions.
	MaxNesting = 200
	// MaxExpanded bounds a project's values once everything that repeats is spelled out.
	MaxExpanded = 2_000_000
	// bytesPerValue makes long text count as several values, since each copy of it is read again.
	bytesPerValue = 64
	// maxErrors is where checking gives up: such a file is not a definition at all.
	maxErrors = 200
)

// EstimateValues tells about how many values a file holds, much faster than parsing it.
func EstimateValues(data []byte) int { return min(scanYAML(Text(data)).values, maxValues) }

func reportFileSize(problems *diag.List, pos model.Pos) {
	problems.Errorf(diag.At(pos), "limit", "split it into several files, and list them under include",
		"this file is larger than the limit of 4 MiB")
}

func reportValues(problems *diag.List, pos model.Pos) {
	problems.Errorf(diag.At(pos), "limit", "split it into several files, and list them under include",
		"this file has more than the limit of 500,000 values")
}

func reportNesting(problems *diag.List, pos model.Pos) {
	problems.Errorf(diag.At(pos), "limit", "move inner parts into trees of their own, and run them with tree: NAME",
		"this is nested deeper than the limit of 200 levels")
}

// ReportExpansion says that the project passes MaxExpanded at this place.
func ReportExpansion(problems *diag.List, at diag.Span) {
	problems.Errorf(at, "limit", "every alias, use and subtree counts as a full copy: repeat less",
		"with all copies spelled out, the project has more than the limit of 2,000,000 nodes")
}

// ReportLongChain says that a chain of `use` passes MaxNesting at a name.
func ReportLongChain(problems *diag.List, name model.Name) {
	problems.Errorf(diag.Of(name), "limit", "use the last of the chain directly",
		"this chain of use is longer than the limit of 200")
}

// ReportCircle says that a `use` names something that is in the chain which led to it.
func ReportCircle(problems *diag.List, noun string, name model.Name, chain []string) {
	circle := strings.Join(chain[slices.Index(chain, name.Text):], " → ") + " → " + name.Text
	problems.Errorf(diag.Of(name), "cycle", "remove one use from the circle", "the %s %q uses itself: %s", noun,
		Excerpt(name.Text), Excerpt(circle))
}
