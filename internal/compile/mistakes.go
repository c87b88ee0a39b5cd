package compile

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxErrors counts a mistake once for each copy of its definition. Each costs a search for a hint.
const maxErrors = 500

// limitReached is the panic that leaves a pass that is past a limit, once that has been reported.
type limitReached struct{}

// untilLimit runs a pass's steps, until they are done or have found too many mistakes.
func (c *compiler) untilLimit(steps func()) {
	list := c.Diags
	list.AfterError = func() {
		if list.Burden() >= maxErrors {
			panic(limitReached{})
		}
	}
	defer func() {
		list.AfterError = nil
		switch cause := recover(); cause.(type) {
		case nil:
		case limitReached:
			c.Diags = list
			if list.Burden() >= maxErrors {
				list.Warnf(c.rootSpan(), "limit", "fix these, then check again",
					"checking stopped at the limit of 500 mistakes, counting each copy of a definition")
			}
		default:
			panic(cause)
		}
	}()
	steps()
}

// quietly runs a check whose mistakes are reported elsewhere, and reports whether there were any.
func (c *compiler) quietly(check func()) (mistaken bool) {
	loud := c.Diags
	quiet := &diag.List{}
	c.Diags = quiet
	check()
	c.Diags = loud
	// These are mistakes wherever they stand, and no other check may come to them.
	if quiet.Errors() > 0 {
		for _, d := range quiet.Finish(nil) {
			if d.Code == "cycle" || d.Code == "limit" || d.Code == "unknown-key" {
				loud.Add(d)
			}
		}
	}
	return quiet.Errors() > 0
}

// onePerPlace keeps the first error at each place: two copies of a definition may word one mistake in
// two ways. Things that are missing have no place of their own, so they all stay.
func onePerPlace(sorted model.Diagnostics) model.Diagnostics {
	return slices.CompactFunc(sorted, func(a, b model.Diagnostic) bool {
		return a.File == b.File && a.Line == b.Line && a.Column == b.Column && a.Code == b.Code &&
			a.Severity == b.Severity &&
			!strings.HasPrefix(a.Code, "missing-") && a.Code != "host-mismatch" && a.Code != "bound-key"
	})
}
