package model

// Function is a named formula.
type Function struct {
	Name        Name
	Description string
	// Params are in the order written.
	Params []Key
	Value  Value
}

// Table is fixed data: named rows, each with a value in every column.
type Table struct {
	Name        Name
	Description string
	// Columns and Rows are sorted by name.
	Columns []Key
	Rows    []Row
	// File is the spreadsheet that the rows were read from, as written. It is empty for rows written in place.
	File Name
}

// Row is one row of a table.
type Row struct {
	Name Name
	// Cells holds the values that are given; any other column has its default. In a file, a cell's name is
	// placed at its column's header.
	Cells []Field
}
