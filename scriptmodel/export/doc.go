// Package export writes a learned script to files that other people and
// programs read: a report in HTML, the script as JSON, DOT or Mermaid, the
// labelled steps as an XES event log, and any table as CSV.
//
// Each file is replaced atomically, and the same result always gives the same
// bytes. Events have the numbers and names that they have in the result's
// tables. Users' text stays text: no step can add markup or start a formula.
package export
