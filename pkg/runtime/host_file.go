package runtime

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// WriteHost writes what is registered as a YAML file with a `host:` section. The CLI refuses a project that
// includes it wherever [Compile] would, short of running the game's code, and plays it once its functions have
// stand-ins. Designers keep those in another file, under `host: sandbox:`, so this one can be written anew at any time.
//
// A later version of uai may write more for the same registry, and still reads what an earlier one wrote.
func (r *Registry) WriteHost(w io.Writer) error {
	host := r.inner()
	if err := errors.Join(host.Mistakes...); err != nil {
		return err
	}
	var out hostFile
	out.line(0, "# What the game supplies, as the game wrote it out. Do not edit it:")
	out.line(0, "# stand-ins go in a file of your own, under `host: sandbox:`.")
	out.line(0, "host:")
	out.line(1, "complete: true")
	out.line(1, "navigator: "+strconv.FormatBool(host.Navigates))
	out.keys("keys", host, false)
	out.keys("globals", host, true)
	action := func(a *compile.Action, wanted bool) []string {
		if a.Instant {
			return entryIf(wanted, a.Signature, false, "instant: true")
		}
		return entryIf(wanted, a.Signature, false)
	}
	section(&out, "actions", host.Actions, func(a *compile.Action) []string { return action(a, !a.Decorator) })
	section(&out, "decorators", host.Actions, func(a *compile.Action) []string { return action(a, a.Decorator) })
	section(&out, "functions", host.Functions, func(fn *compile.Function) []string {
		return entryIf(fn.Returns.Kind != expr.SetKind, fn.Signature, true, "returns: "+returnsText(fn.Returns),
			"cost: "+expr.CostNames()[fn.Cost-1])
	})
	section(&out, "sets", host.Functions, func(fn *compile.Function) []string {
		return entryIf(fn.Returns.Kind == expr.SetKind, fn.Signature, true, "of: "+string(fn.Returns.Of),
			"cost: "+expr.CostNames()[fn.Cost-1])
	})
	section(&out, "curves", host.Curves, func(c *compile.Curve) []string {
		return entryIf(true, c.Signature, false, "sandbox: linear")
	})
	section(&out, "scorers", host.Scorers, func(s *compile.Scorer) []string {
		return entryIf(true, s.Signature, false, "sandbox: average")
	})
	section(&out, "selectors", host.Selectors, func(s *compile.Selector) []string {
		return entryIf(true, s.Signature, false, "sandbox: highest")
	})
	_, err := io.WriteString(w, out.String())
	return err
}

type hostFile struct{ strings.Builder }

func (f *hostFile) line(depth int, text string) {
	f.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func (f *hostFile) keys(title string, host *compile.Registry, global bool) {
	var names []string
	for _, k := range host.Keys {
		if k.Global == global {
			names = append(names, k.Name)
		}
	}
	if len(names) > 0 {
		f.line(1, title+":")
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		k := host.Key(name, global)
		text := typeText(k.Type)
		if k.Get != nil {
			text += ", bound: true"
		}
		if k.Get != nil && k.Set == nil {
			text += ", readonly: true"
		}
		f.line(2, word(name)+": {"+text+"}")
	}
}

// section writes the entries for which lines gives a list that is not nil.
func section[T any](out *hostFile, title string, entries map[string]*T, lines func(*T) []string) {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		body := lines(entries[name])
		if body == nil {
			continue
		}
		if title != "" {
			out.line(1, title+":")
			title = ""
		}
		if len(body) == 0 {
			out.line(2, word(name)+": {}")
			continue
		}
		out.line(2, word(name)+":")
		for _, text := range body {
			out.line(3, text)
		}
	}
}

// entryIf gives an entry's lines, or nil if it is not wanted. Its parameters are a list if their order matters.
func entryIf(wanted bool, signature compile.Signature, ordered bool, more ...string) []string {
	if !wanted {
		return nil
	}
	lines := []string{}
	if signature.Description != "" {
		lines = append(lines, "description: "+strconv.Quote(signature.Description))
	}
	if len(signature.Params) > 0 {
		lines = append(lines, "params:")
	}
	for _, p := range signature.Params {
		if ordered {
			lines = append(lines, fmt.Sprintf("  - {name: %s, %s}", word(p.Name), paramText(p)))
		} else {
			lines = append(lines, fmt.Sprintf("  %s: {%s}", word(p.Name), paramText(p)))
		}
	}
	return append(lines, more...)
}

func paramText(p compile.Param) string {
	text := typeText(p.Type)
	switch _, err := strconv.ParseFloat(p.Default.Text, 64); {
	case p.Default.Kind == model.Null:
		text += ", default: null"
	case p.Default.Kind == model.List:
		text += ", default: " + listText(p.Default)
	case p.Default.Given() && (err == nil || p.Type.Boolean()) && p.Type.Kind != model.TypeString:
		text += ", default: " + p.Default.Text
	case p.Default.Given():
		text += ", default: " + word(p.Default.Text)
	}
	if p.Description != "" {
		text += ", description: " + strconv.Quote(p.Description)
	}
	return text
}

func listText(v model.Value) string {
	switch v.Kind {
	case model.Null:
		return "null"
	case model.Scalar:
		if _, err := strconv.ParseFloat(v.Text, 64); err == nil {
			return v.Text
		}
		return word(v.Text)
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = listText(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func typeText(t store.Type) string {
	text := "type: " + string(t.Kind)
	if t.Of != "" {
		text += ", of: " + string(t.Of)
	}
	if t.Values != nil {
		values := make([]string, len(t.Values))
		for i, value := range t.Values {
			values[i] = word(value)
		}
		text += ", values: [" + strings.Join(values, ", ") + "]"
	}
	if t.Table != "" {
		text += ", table: " + word(t.Table)
	}
	if t.Tagged != "" {
		text += ", tagged: " + word(t.Tagged)
	}
	return text
}

func returnsText(t store.Type) string {
	if t.Of != "" || t.Values != nil || t.Tagged != "" || t.Table != "" {
		return "{" + typeText(t) + "}"
	}
	return string(t.Kind)
}

// word quotes text unless YAML reads it as it stands.
func word(text string) string {
	if syntax.CheckName(text) == "" {
		return text
	}
	return strconv.Quote(text)
}
