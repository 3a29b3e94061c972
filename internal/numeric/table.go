package numeric

// Table returns rows of zeros. They share one allocation, but none can grow into the next.
func Table[T any](rows, columns int) [][]T {
	cells, all := make([]T, rows*columns), make([][]T, rows)
	for r := range all {
		all[r] = cells[r*columns : (r+1)*columns : (r+1)*columns]
	}
	return all
}

// Square returns a [Table] of n rows and n columns.
func Square[T any](n int) [][]T { return Table[T](n, n) }
