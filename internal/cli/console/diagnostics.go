package console

import (
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// Diagnostics prints each with its source line and hint.
func (c *Console) Diagnostics(found model.Diagnostics) {
	for _, d := range found {
		style := Red
		severity := string(d.Severity) + ":"
		if d.Severity == model.SeverityWarning {
			style = Yellow
		}
		lines := strings.Split(d.String(), "\n")
		place, message, _ := strings.Cut(lines[0], severity)
		c.Line(Bold.Of(place), style.Of(severity), Normal.Of(message))
		for _, line := range lines[1:] {
			switch margin := strings.TrimLeft(line, " "); {
			case strings.HasPrefix(margin, "|"):
				c.Line(style.Of(line))
			case strings.HasPrefix(margin, "="):
				c.Line(Cyan.Of(line))
			default:
				c.Line(Normal.Of(line))
			}
		}
	}
}
