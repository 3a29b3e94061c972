// Package nb shows fits in a GoNB notebook: tables, figures, live progress,
// sliders and a panel for corrections. Outside a notebook it prints text.
//
// GoNB compiles each cell into a new process, so declarations survive from cell
// to cell and values do not. [Fit] therefore keeps its work in a store on disk:
// a fit that was run before is read back, and a longer one goes on from it.
//
// Nothing here returns an error. An error ends the cell, or the program, with a
// message and the exit status 1.
package nb
