package claims

// CountSteps has the table add to steps for each claim or point that it looks at.
func (t *Table) CountSteps(steps *int) { t.steps = steps }
