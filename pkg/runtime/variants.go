package runtime

// Variants gives the names of the project's variants that a game may choose, sorted. It leaves out those that always
// apply, and does not depend on which were chosen for this graph.
func (g *Graph) Variants() []string {
	var names []string
	for _, variant := range g.inner().Project.Variants {
		if !variant.Always {
			names = append(names, variant.Name.Text)
		}
	}
	return names
}
