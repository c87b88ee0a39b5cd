package compile

import (
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// throughAI has the mistakes in an AI name its `use`, until restore is called. Those of its base are reported without.
func (c *compiler) throughAI(def *model.AI) (restore func()) {
	if def.Use.Text == "" {
		return func() {}
	}
	return c.Diags.ThroughChain(edits.Copy("AI", def.Name.Text, def.Use.Text), c.linksTo(def))
}

// linksTo counts the uses between an AI and its first base.
func (c *compiler) linksTo(def *model.AI) (links int) {
	for ; def != nil && def.Use.Text != "" && links < maxChain; links++ {
		base := c.symbols.Find(symbols.AI, def.Use.Text)
		if base == nil {
			break
		}
		def, _ = base.Def.(*model.AI)
	}
	return links
}

// throughCopy is throughAI for a bucket or a decision, if it is an edited copy.
func (c *compiler) throughCopy(uses []model.Use) (restore func()) {
	for _, use := range uses {
		if through := edits.Of(c.project).Copies[use.Name.Pos]; through != "" {
			return c.Diags.Through(through)
		}
	}
	return func() {}
}
