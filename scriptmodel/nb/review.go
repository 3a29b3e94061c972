package nb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// Review shows a panel for correcting a fit. It asks which event a step is, one
// step at a time, and the other steps follow the answers. Events can also be
// renamed, merged and split, and every change can be undone. The Finish button,
// or an interrupt, returns the edited fit.
//
// The edited fit is saved at path after every change, so a later cell gets it from
// [scriptmodel.Load]. If that file is there already, its edits are made again
// first: the review goes on where it stopped, also on a fit with more write-ups.
//
// Without JupyterLab in a browser, Review draws its first question, saves and returns.
func Review(fit *scriptmodel.Result, path string) *scriptmodel.Result {
	ctx, release := untilInterrupt()
	defer release()
	r := Must(openReview(fit, path))
	if kernelID() == "" {
		r.still(true).show()
		return r.edited
	}
	p := openPage("review", nil, "")
	cause := r.serve(ctx, p.messages, newVisits(usualPatience), p.publish)
	p.close(r.still(errors.Is(cause, errNoPage)), cause == nil)
	if errors.Is(cause, errPageLeft) {
		stop("The panel or its page was closed. Your changes are saved: run the cell again to go on.")
	}
	return r.edited
}

// openReview makes the edits of the file at path that fit does not have yet.
func openReview(fit *scriptmodel.Result, path string) (*review, error) {
	if fit == nil || path == "" {
		return nil, errors.New(`nb.Review needs a fit and a file to save it in, as in nb.Review(fit, "reviewed.scriptmodel")`)
	}
	r := &review{fit: fit, path: path, skipped: map[stepID]bool{}}
	var edits []scriptmodel.Edit
	if disk.Exists(path) {
		saved, err := scriptmodel.Load(path)
		if err == nil && !mostlyIn(saved, fit) {
			err = fmt.Errorf("%s holds a fit of other write-ups", path)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; give nb.Review another file", err)
		}
		edits = after(fit.Edits(), saved.Edits())
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return r, r.replay(edits)
}

// mostlyIn reports whether most steps of a have their text in b.
func mostlyIn(a, b *scriptmodel.Result) bool {
	inB, all := map[string]bool{}, textsOf(fitting.ScriptOf(a))
	for _, text := range textsOf(fitting.ScriptOf(b)) {
		inB[text] = true
	}
	return 2*len(slices.DeleteFunc(all, func(text string) bool { return inB[text] })) < len(all)
}

// after returns the edits that follow those which both lists start with.
func after(made, edits []scriptmodel.Edit) []scriptmodel.Edit {
	gist := func(e scriptmodel.Edit) []any { return []any{e.Kind, e.Name, e.Events, e.Steps, e.Answers} }
	for _, e := range made {
		if len(edits) == 0 || !reflect.DeepEqual(gist(e), gist(edits[0])) {
			break
		}
		edits = edits[1:]
	}
	return edits
}

// serve follows the pages' messages. It returns nil after Finish, or else why it ended.
func (r *review) serve(ctx context.Context, messages <-chan message, v *visits, publish func(state)) error {
	for !v.finished() {
		select {
		case m := <-messages:
			for _, a := range v.take(m) {
				publish(state{Taken: v.taken, Stale: true}) // the page should not think that a slow edit was lost
				r.apply(a)
			}
			publish(state{Taken: v.taken, View: r.view, Notice: r.notice, Announcement: r.announcement(), Finishing: v.finished()})
		case <-v.timeUp:
			return v.cause
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
