package scriptmodel_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestAScriptEditedDownToOneEventIsNotStable(t *testing.T) {
	r := fit(t, datasets.Coffee, scriptmodel.Default())
	if !strings.HasPrefix(r.Verdict(), "Stable") {
		t.Fatal(r.Verdict())
	}
	var all []int
	for e := range r.Events().Nrow() {
		all = append(all, e+1)
	}
	for _, edit := range []scriptmodel.Edit{scriptmodel.Merge(all...), scriptmodel.SetAside(all[1:]...)} {
		if verdict := surely(r.Edit(edit)).Verdict(); !strings.HasPrefix(verdict, "Unstable") {
			t.Error(verdict)
		}
	}
	if verdict := surely(r.Edit(scriptmodel.Merge(1, 2))).Verdict(); !strings.Contains(verdict, "before its edits") {
		t.Error(verdict)
	}
}

// Realization's interval is widened by a rule of thumb, so it is no posterior's.
func TestTheDocsOfRealizationClaimNoCredibleInterval(t *testing.T) {
	var comments []*ast.CommentGroup
	for _, path := range surely(filepath.Glob("*.go")) {
		if !strings.HasSuffix(path, "_test.go") {
			comments = append(comments, surely(parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)).Comments...)
		}
	}
	for _, comment := range comments {
		if text := comment.Text(); strings.Contains(text, "realization") && strings.Contains(text, "credible") {
			t.Error(text)
		}
	}
}
