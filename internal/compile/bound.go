package compile

import (
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// buildTwins builds the utility AIs again, to read bound numbers from their copies, and gives each brain its twin.
// Cells fall the same both times, so a twin that finds the same registers filled can think in its place.
func (c *compiler) buildTwins() {
	p := c.program
	if !slices.ContainsFunc(p.Keys.All(), func(k *frame.Key) bool { return k.Copy != nil }) {
		return
	}
	scrap := *p
	scrap.Sets = nil
	scrap.Size.Registers = 0
	again := newCompiler(&scrap)
	again.repeats = true
	again.asked = maps.Clone(c.asked)
	again.declareHost()
	again.measure()

	var all []*frame.Reads
	twins := map[*AI]*AI{}
	for _, ai := range p.AIs {
		again.Reads = &frame.Reads{}
		all = append(all, again.Reads)
		twins[ai] = again.buildAI(ai.Def, expr.Scope{})
	}
	again.finishContests()
	p.SharedCopies = frame.ShareReads(all)
	p.Size.Memos = again.Size.Memos
	p.Size.Registers = max(p.Size.Registers, again.Size.Registers)
	for i, ai := range p.AIs {
		again.finishAI(twins[ai])
		if again.Diags.Errors() > 0 || len(all[i].Own)+len(all[i].Others) == 0 {
			continue
		}
		for j, brain := range ai.Brains {
			twin := twins[ai].Brains[j]
			if slices.EqualFunc(brain.Around, twin.Around, func(a, b *expr.Expr) bool { return a.Reg == b.Reg }) {
				brain.SetTwin(twin, all[i])
			}
		}
	}
}

// setActing says whether what is built next runs outside thinks, and so reads no copies.
func (c *compiler) setActing(acting bool) (restore func()) {
	was := c.Acting
	c.Acting = acting
	return func() { c.Acting = was }
}
