package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// director turns a case into the plain steps that a player gets, and plays each in Go as it goes.
type director struct {
	*reference
	random *rand.Rand
	named  map[string]runtime.Entity
	// checked is how much of the output the last `want` had seen.
	checked int
}

func playCase(name string) (*reference, error) {
	text, err := cases.ReadFile("cases/" + name + ".txt")
	if err != nil {
		return newReference(), err
	}
	var lines [][]string
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "# ")
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	d := &director{reference: newReference(), random: rand.New(rand.NewPCG(1, 2)), named: map[string]runtime.Entity{}}
	return d.reference, d.play(lines)
}

func (d *director) play(lines [][]string) error {
	for i := 0; i < len(lines); i++ {
		if lines[i][0] != "repeat" {
			if err := d.line(lines[i][0], lines[i][1:]); err != nil {
				return err
			}
			continue
		}
		times, _ := strconv.Atoi(lines[i][1])
		from := i + 1
		for depth := 1; depth > 0; {
			i++
			depth += map[string]int{"repeat": 1, "end": -1}[lines[i][0]]
		}
		for range times {
			if err := d.play(lines[from:i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *director) line(verb string, words []string) error {
	switch verb {
	case "want":
		return d.want(words)
	case "stir":
		var values []any
		for range d.world.Entities() {
			values = append(values, d.values(words[1:])...)
		}
		d.step("write", words[0], d.values([]string{"@all"}), values)
	case "finish":
		for _, c := range slices.Clone(d.running) {
			if len(words) == 1 || words[1] == c.Action {
				d.step("finish", entityValue(c.Agent), int64(c.ID), words[0] == "true")
			}
		}
	case "load":
		args := []any{words[0]}
		project, err := loader.Load(words[0])
		if project == nil {
			return fmt.Errorf("the suite runs in the repository's root: %w", err)
		}
		for _, file := range project.Files {
			args = append(args, strings.ReplaceAll(file.Path, `\`, "/"))
		}
		d.step("load", args...)
	default:
		d.step(verb, d.values(words)...)
	}
	return nil
}

// values parses words, once their random numbers and entities' names are filled in.
func (d *director) values(words []string) []any {
	if d.world != nil {
		for _, e := range d.world.Entities() {
			d.named["@"+d.world.Name(e)] = e
		}
	}
	var plain []string
	for _, word := range words {
		var low, high float64
		_, err := fmt.Sscanf(word, "~%g:%g", &low, &high)
		switch e, known := d.named[word]; {
		case err == nil:
			plain = append(plain, format(low+float64((high-low)*d.random.Float64())))
		case known:
			plain = append(plain, format(entityValue(e)))
		case word == "@all":
			for _, e := range d.world.Entities() {
				plain = append(plain, format(entityValue(e)))
			}
		default:
			plain = append(plain, word)
		}
	}
	values, _ := parse(plain)
	return values
}

// want keeps a case from passing because nothing happens in it.
func (d *director) want(words []string) error {
	for line := range strings.Lines(d.output.String()[d.checked:]) {
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) }) {
			d.checked = d.output.Len()
			return nil
		}
	}
	return fmt.Errorf("the case is wrong: Go printed no line with %q in\n%.2000s", words, d.output.String()[d.checked:])
}
