package runtime

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// fields gives the event as its JSON and its log line hold it, in order.
func (e *Event) fields() []slog.Attr {
	fields := []slog.Attr{slog.Int64("tick", e.Tick), slog.String("event", e.Kind.String())}
	if !e.Agent.IsNil() {
		fields = append(fields, slog.String("agent", label(e.AgentName, e.agentSerial)))
	}
	switch e.Kind {
	case EventStart:
		fields = append(fields, slog.String("decision", e.Decision), slog.Any("target", e.target()))
		if e.With != (With{}) {
			fields = append(fields, slog.Any("with", e.With))
		}
		return append(fields, slog.Any("utility", explain.Number(e.Utility)))
	case EventEnd:
		return append(fields, slog.String("decision", e.Decision), slog.String("outcome", e.Outcome.String()))
	case EventActionStart:
		return append(fields, slog.String("action", e.Action), slog.Any("params", e.Params))
	case EventActionEnd:
		return append(fields, slog.String("action", e.Action), slog.String("outcome", e.Outcome.String()))
	case EventState:
		from := slog.Any("from", nil)
		if e.From != "" {
			from = slog.String("from", e.From)
		}
		return append(fields, from, slog.String("to", e.To))
	case EventLog:
		return append(fields, slog.String("text", e.Text))
	case EventReload:
		return append(fields, slog.Bool("ok", e.OK),
			slog.Any("diagnostics", append(model.Diagnostics{}, e.Diagnostics...)))
	}
	fields = append(fields, slog.String("message", e.Text), slog.String("file", e.Pos.File),
		slog.Int("line", e.Pos.Line))
	if e.Stack != "" {
		fields = append(fields, slog.String("stack", e.Stack))
	}
	return fields
}

// MarshalJSON implements [json.Marshaler].
func (e Event) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for _, field := range e.fields() {
		value, err := json.Marshal(field.Value.Any())
		if err != nil {
			return nil, err
		}
		out = append(append(append(out, `"`+field.Key+`":`...), value...), ',')
	}
	out[len(out)-1] = '}'
	return out, nil
}

func (e Event) log(logger *slog.Logger) {
	level := slog.LevelDebug
	switch {
	case e.Kind == EventWarning || e.Kind == EventReload && !e.OK:
		level = slog.LevelWarn
	case e.Kind == EventLog || e.Kind == EventReload:
		level = slog.LevelInfo
	}
	fields := e.fields()
	if e.AI != "" {
		fields = append(fields, slog.String("ai", e.AI))
	}
	logger.LogAttrs(context.Background(), level, "uai", fields...)
}
