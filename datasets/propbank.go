package datasets

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/scriptmodel/toolkit/internal/fetch"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

const propBankRelease = "https://raw.githubusercontent.com/UniversalPropositions/UP-1.0/" +
	"b955f2aa8295834fcd0256c131de641116a8443a/UP_English-EWT"

// PropBank is the English part of Universal PropBank 1.0: the English Web
// Treebank (EWT) in Universal Dependencies, with PropBank's roles. It is not
// bundled: see [PropBank.Terms] and [PropBank.Download].
type PropBank struct {
	// Dir holds the folder ewt. If it is empty, SCRIPTMODEL_DATA is used, or
	// else a folder in the user's cache.
	Dir string
	// URL is the address of the folder that has the three files. If it is
	// empty, the project's own repository is used.
	URL string
}

// Terms returns the conditions of use and the credits, to show to whoever asks
// for a download.
func (PropBank) Terms() string {
	return `Universal PropBank 1.0 is under CDLA-Sharing-1.0. Its English part joins the Universal Dependencies
English Web Treebank (Silveira et al.) with PropBank's roles (University of Colorado), both CC BY-SA 4.0.`
}

// Download fetches the files that are missing or damaged. Each has five
// minutes, unless ctx ends sooner, and is kept only if its checksum matches.
// Nothing else in this type uses the network.
func (p PropBank) Download(ctx context.Context) error {
	dir, err := fetch.DataDir(p.Dir)
	if err != nil {
		return err
	}
	return fetch.All(ctx, cmp.Or(p.URL, propBankRelease), filepath.Join(dir, "ewt"), []fetch.File{
		{Path: propBankFile("train"), GitBlob: "dd8eb16b1bda3787d600735f3b3ad50c4203865c"},
		{Path: propBankFile("dev"), SHA256: "70588297850e6ce287d220dc1c24f4511268eb7c9000b9aa93ab9d2a56224c6a"},
		{Path: propBankFile("test"), SHA256: "f511b4b39cf9525945fbb89660757b401d339d2deee805a36c3b4fc9ea2cd8b7"},
	})
}

func propBankFile(part string) string { return "en_ewt-up-" + part + ".conllu" }

// Parts returns the named parts of the local copy, "train", "dev" or "test", as
// one treebank. A copy that was made another way may hold a part in files named
// en_ewt-*-PART*.conllu; the treebank's Origin lists the files that were read.
func (p PropBank) Parts(names ...string) treebank.Source { return propBankParts{p, names} }

type propBankParts struct {
	release PropBank
	names   []string
}

func (p propBankParts) Load() (*treebank.Treebank, error) {
	dir, err := fetch.DataDir(p.release.Dir)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range p.names {
		files, err := partFiles(filepath.Join(dir, "ewt"), name)
		if err != nil {
			return nil, err
		}
		paths = append(paths, files...)
	}
	t, err := treebank.Files(paths...).Load()
	if err != nil {
		return nil, err
	}
	t.Origin = "English Web Treebank (Silveira et al.) with PropBank's roles (University of Colorado): " + t.Origin
	return t, nil
}

func partFiles(dir, part string) ([]string, error) {
	if !slices.Contains([]string{"train", "dev", "test"}, part) {
		return nil, fmt.Errorf("PropBank has no part %q; choose train, dev or test", part)
	}
	// The pattern is well formed, and an unreadable folder gives no match.
	files, _ := fs.Glob(os.DirFS(dir), "en_ewt-*-"+part+"*.conllu")
	if len(files) == 0 {
		return nil, fmt.Errorf("PropBank's %s part is not in %s: run \"scriptmodel download propbank\", "+
			"or name a local copy with SCRIPTMODEL_DATA: %w", part, dir, fs.ErrNotExist)
	}
	if slices.Contains(files, propBankFile(part)) {
		files = []string{propBankFile(part)} // another copy beside it would repeat its sentences
	}
	for i, file := range files {
		files[i] = filepath.Join(dir, file)
	}
	return files, nil
}
