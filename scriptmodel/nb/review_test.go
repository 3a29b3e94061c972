package nb

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func startReview(t *testing.T, src corpus.Source) *review {
	t.Helper()
	r, err := openReview(Must(scriptmodel.Fit(t.Context(), src, quick())), filepath.Join(t.TempDir(), "new", "reviewed.scriptmodel"))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// do acts on the view that is shown, and wants a notice that starts so.
func (r *review) do(t *testing.T, a action, notice string) {
	t.Helper()
	a.Turn = r.turn
	if r.apply(a); !strings.HasPrefix(r.notice, notice) {
		t.Fatalf("after %+v the notice is %q", a, r.notice)
	}
}

func eventNames(r *scriptmodel.Result) []string { return Col(r.Events(), "name").Records() }

func labels(r *scriptmodel.Result) []string { return Col(r.Assignments(), "name").Records() }

func TestEveryChangeIsSavedAndCanBeUndone(t *testing.T) {
	r := startReview(t, small())
	var earlier [][]string
	for _, a := range []action{{Do: "answer", Name: "<b>new</b>"}, {Do: "answer", Name: "none"}, {Do: "rename", Event: 1, Name: "START"},
		{Do: "merge", Event: 1, Other: 2}, {Do: "split", Event: 1}} {
		earlier = append(earlier, labels(r.edited))
		asked := *r.question
		r.do(t, a, "Saved: ")
		if !slices.Equal(labels(Must(scriptmodel.Load(r.path))), labels(r.edited)) {
			t.Errorf("the file lacks %+v", a)
		}
		if a.Do == "answer" && r.question.ESD == asked.ESD && r.question.Position == asked.Position {
			t.Errorf("%q is asked again", asked.Text)
		}
	}
	if !slices.Contains(eventNames(r.edited), "START") || strings.Contains(r.view, "<b>new") {
		t.Errorf("the events are %q, shown as %s", eventNames(r.edited), r.view)
	}

	// A second run of the cell has only the file to go by.
	again := Must(openReview(r.fit, r.path))
	if !slices.Equal(labels(again.edited), labels(r.edited)) || !reflect.DeepEqual(again.question, r.question) {
		t.Errorf("the second run has\n%s\nand the first had\n%s", again.edited, r.edited)
	}
	for _, want := range slices.Backward(earlier) {
		if again.do(t, action{Do: "undo"}, "Undone: "); !slices.Equal(labels(again.edited), want) {
			t.Errorf("after %q the labels are not as before", again.notice)
		}
	}
	again.do(t, action{Do: "undo"}, "Nothing changed: ")
}

func TestWhatCannotBeDoneChangesNothing(t *testing.T) {
	r := startReview(t, small())
	for _, a := range []action{{Do: "answer", Name: " "}, {Do: "rename", Event: 1}, {Do: "merge", Event: 1, Other: 1}, {Do: "split", Event: 99}} {
		r.do(t, a, "Nothing changed: ")
	}
	asked, twice := *r.question, action{Do: "skip", Turn: r.turn}
	r.apply(twice)
	r.apply(twice)
	if len(r.skipped) != 1 || reflect.DeepEqual(*r.question, asked) {
		t.Errorf("a key that was pressed twice skipped %v, and %q is asked", r.skipped, r.question.Text)
	}
	Check(os.RemoveAll(filepath.Dir(r.path)))
	Check(os.WriteFile(filepath.Dir(r.path), nil, 0o600))
	if r.do(t, action{Do: "answer", Name: "new"}, "Nothing changed: the review cannot be saved"); len(r.edits()) != 0 {
		t.Errorf("the edits are %+v", r.edits())
	}
}

func TestAReviewGoesOnWithMoreWriteUps(t *testing.T) {
	r := startReview(t, small())
	asked := *r.question
	r.do(t, action{Do: "answer", Name: "MINE"}, "Saved: ")
	larger := Must(openReview(Must(scriptmodel.Fit(t.Context(), Must(datasets.Coffee.Load()).Head(9), quick())), r.path))
	for _, row := range larger.edited.Assignments().Maps() {
		if row["esd"] == asked.ESD && row["position"] == asked.Position && row["name"] != "MINE" {
			t.Errorf("the answered step is now %v", row)
		}
	}
	if again := Must(openReview(larger.edited, r.path)); len(again.edited.Edits()) != 1 {
		t.Errorf("a review of the reviewed fit has the edits %+v", again.edited.Edits())
	}
}

func TestAReviewReplacesNoOtherFile(t *testing.T) {
	r := startReview(t, Must(datasets.Shower.Load()).Head(6))
	notes := filepath.Join(t.TempDir(), "notes.txt")
	Check(os.WriteFile(notes, []byte("mine"), 0o600))
	more := startReview(t, Must(datasets.Coffee.Load()).Head(7))
	Check(more.edit(scriptmodel.Answers(reviewer, scriptmodel.Answer{ESD: "7", Position: 1, Name: "only there"})))
	for _, path := range []string{r.path, more.path, notes} {
		before := Must(os.ReadFile(path))
		_, err := openReview(Must(scriptmodel.Fit(t.Context(), small(), quick())), path)
		if err == nil || !strings.Contains(err.Error(), path) || !slices.Equal(Must(os.ReadFile(path)), before) {
			t.Errorf("for %s the error is %v", path, err)
		}
	}
}

func TestWithoutABrowserReviewSavesAndReturns(t *testing.T) {
	printed, status := runCell(t, func() {
		path := filepath.Join(t.TempDir(), "reviewed.scriptmodel")
		fit := Must(scriptmodel.Fit(t.Context(), small(), quick()))
		Show(Review(fit, path) == fit && Must(scriptmodel.Load(path)).String() == fit.String())
	})
	if status != 0 || !strings.Contains(printed, "0 answers") || !strings.Contains(printed, "\ntrue\n") {
		t.Errorf("status %d and %s", status, printed)
	}
}
