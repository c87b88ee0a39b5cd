package project

import (
	"fmt"
	"strings"
	"testing"
)

// village writes a project of this many decisions, a thousand to a file.
func village(decisions int) texts {
	files := texts{"m.yaml": "{uai: 1, include: [ais/*.yaml], keys: {hunger: 0, fatigue: 0, solitude: 0, thirst: 0}}"}
	for file := range decisions / 1000 {
		var text strings.Builder
		fmt.Fprintf(&text, "ais:\n  villager%d:\n    buckets:\n      - name: survive\n        decisions:\n", file)
		for i := range 1000 {
			fmt.Fprintf(&text, `          - name: eat%[1]d
            considerations:
              - when: hunger > %[1]d
              - {input: hunger, range: [0, 100], curve: {type: logistic, exponent: 0.%[1]d, x_shift: -0.1}}
              - {input: fatigue, range: [0, 100], curve: {type: polynomial, slope: -0.%[1]d, y_shift: 1}}
              - {input: solitude, range: [0, 100], curve: {type: linear, slope: -0.6, y_shift: 1}}
              - {input: thirst, range: [0, 100], curve: {type: linear, slope: 0.3, y_shift: 0.7}}
            on_going:
              - set:
                  hunger: max(hunger - 3, 0)
`, i)
		}
		files[fmt.Sprintf("ais/%d.yaml", file)] = text.String()
	}
	return files
}

func BenchmarkLoad(b *testing.B) {
	for _, decisions := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(decisions, "_decisions"), func(b *testing.B) {
			opts := Options{FS: village(decisions).fs()}
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := Load("m.yaml", opts); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
