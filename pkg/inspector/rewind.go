package inspector

import "slices"

// forgetUndone drops what was recorded after the time that the world has been rewound to. It makes new
// slices, since frames on their way to a page may still read the old.
func (s *session) forgetUndone() {
	w := s.world
	s.logs = without(s.logs, func(line logLine) bool { return line.Tick > w.Tick })
	for i := range s.trails {
		t := &s.trails[i]
		if spans := without(t.spans, func(s span) bool { return s.since > w.Now }); len(spans) < len(t.spans) {
			*t = trail{entity: t.entity, spans: spans}
		}
	}
	for _, v := range s.viewers {
		v.moments = without(v.moments, func(m *moment) bool { return m.explanation.Tick > w.Tick })
		v.records = 0
		for _, m := range v.moments {
			v.records += m.records
		}
	}
}

// without cuts a history off at the first item that is undone.
func without[T any](items []T, undone func(T) bool) []T {
	end := len(items)
	for end > 0 && undone(items[end-1]) {
		end--
	}
	if end == len(items) {
		return items
	}
	return slices.Clone(items[:end])
}
