package published

import (
	"path/filepath"
	"strings"
)

// DeScriptScenario returns the scenario of a file called NAME.new.xml or NAME.pilot.xml,
// or else "". The release misspells two pilot files' names, and repeats each of
// them under that name among the other files: for those, isCopy is set.
func DeScriptScenario(path string) (name string, isCopy bool) {
	name, isPilot := strings.CutSuffix(filepath.Base(path), ".pilot.xml")
	name, isNew := strings.CutSuffix(name, ".new.xml")
	if !isPilot && !isNew {
		return "", false
	}
	if right, ok := map[string]string{"fyling in an airplane": "flying in an airplane", "washing ones hair": "washing one's hair"}[name]; ok {
		return right, isNew
	}
	return name, false
}

// DeScriptDevelopment returns the five labelled scenarios on which settings may be
// tuned. The other five are held out.
func DeScriptDevelopment() []string {
	return []string{"baking a cake", "borrowing a book from the library", "flying in an airplane", "planting a tree", "riding on a bus"}
}
