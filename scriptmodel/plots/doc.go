// Package plots draws a learned script, its diagnostics, and any dataframe.
//
// Every function returns a [Figure], which can be restyled and saved as SVG,
// PNG or PDF. A figure that cannot be drawn carries its error to [Figure.Save].
// Set a figure's Width to 218 for a paper's column, and it is laid out anew.
//
// The font is Liberation Sans, which has Latin, Greek, Cyrillic and Hebrew
// letters. SVG keeps other characters as text; PNG and PDF show a box for each.
package plots
