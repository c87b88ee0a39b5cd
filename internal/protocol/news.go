package protocol

import (
	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func (s *Session) writeResult(value any) {
	s.reply.Begin(wire.Result)
	s.reply.Value(value)
	s.reply.End()
}

func (s *Session) writeDeclared() {
	w := &s.reply
	for _, d := range s.host.declared {
		w.Begin(wire.Declared)
		w.U8(uint8(d.role))
		w.Text(d.name)
		w.Bool(d.instant)
		w.U32(len(d.params))
		for _, param := range d.params {
			w.Text(param.Name.Text)
		}
		w.End()
	}
}

func (s *Session) writeDiagnostics(all model.Diagnostics) {
	w := &s.reply
	for _, d := range all {
		w.Begin(wire.Diagnostic)
		w.Bool(d.Severity == model.SeverityError)
		w.Text(d.File)
		w.U32(d.Line)
		w.U32(d.Column)
		w.Text(d.Code)
		w.Text(d.Message)
		w.Text(d.Hint)
		w.End()
	}
}

func (s *Session) writeCommands() {
	w := &s.reply
	commands := s.world.Commands()
	for i := range commands {
		c := &commands[i]
		index, declared := s.host.actions[c.Action]
		if !declared {
			// A snapshot can hold a run of an action that the game has dropped since.
			continue
		}
		w.Begin(wire.Command)
		w.U8(uint8(c.Kind))
		w.U64(c.Agent.Uint64())
		w.U64(c.ID)
		w.U32(index)
		writeArguments(w, s.host.declared[index].params, c.Args)
		w.End()
	}
}

func (s *Session) writeEvent(e runtime.Event) {
	// The stack of a callback that failed would be Go's, and say nothing of the game's.
	e.Stack = ""
	text, err := e.MarshalJSON()
	if err != nil {
		text = nil
	}
	subject := e.Decision + e.Action + e.To + e.Text
	outcome := e.Outcome
	if e.Kind == runtime.EventReload {
		s.writeDiagnostics(e.Diagnostics)
		subject = e.Diagnostics.Error()
		outcome = runtime.Failed
		if e.OK {
			outcome = runtime.Succeeded
		}
	}
	w := &s.reply
	w.Begin(wire.Event)
	w.U8(uint8(e.Kind))
	w.U64(uint64(e.Tick))
	w.U64(e.Agent.Uint64())
	w.Text(subject)
	w.U8(uint8(outcome))
	if e.Kind == runtime.EventStart || e.Kind == runtime.EventEnd {
		w.Value(targetValue(e.Target))
	} else {
		w.Value(nil)
	}
	w.Text(e.Pos.File)
	w.U32(e.Pos.Line)
	w.Bytes(text)
	w.End()
}

func targetValue(t runtime.Target) any {
	if t.Entity.IsNil() && !t.Point.IsNil() {
		return wire.Vector(t.Point)
	}
	return entityValue(t.Entity)
}
