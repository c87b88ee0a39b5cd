package address

// Parent gives the place that this is a field or an item of, or nil for a section's entry.
func (p *Place) Parent() *Place { return p.parent }

// Kind gives the name of a place's long form under the schema's "$defs", such as "decision". It is empty for nil.
func (p *Place) Kind() string {
	if p == nil {
		return ""
	}
	return p.form().Kind
}
