package datasets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/fetch"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const descriptMirror = "https://raw.githubusercontent.com/DungLe13/commonsense/" +
	"1969bdffe7e38e7c07b027c7234a16a79e2b450c/DeScript/DeScript_LREC2016"

// DeScript is the corpus of Wanzare, Zarcone, Thater and Pinkal (LREC 2016):
// about 100 crowd-written ESDs for each of 40 scenarios. In ten scenarios,
// experts labelled the events of 50 ESDs. It is not bundled: see
// [DeScript.Terms] and [DeScript.Download].
type DeScript struct {
	// Dir holds the folder descript. If it is empty, SCRIPTMODEL_DATA is
	// used, or else a folder in the user's cache.
	Dir string
	// URL is the address of the release's top folder. If it is empty, a
	// third party's public mirror is used.
	URL string
}

// Terms returns the conditions of use and the citation, to show to whoever
// asks for a download.
func (DeScript) Terms() string {
	return `DeScript's authors offer it "for scientific research purposes" and state no licence.
If you use it, cite: Wanzare, Zarcone, Thater and Pinkal (2016), the DeScript corpus, LREC 2016.
By default the files come from a third party's mirror; each is checked against a known SHA-256.`
}

// Download fetches the files that are missing or damaged. Each has five
// minutes, unless ctx ends sooner, and is kept only if its checksum matches.
// Nothing else in this type uses the network.
func (d DeScript) Download(ctx context.Context) error {
	dir, err := fetch.DataDir(d.Dir)
	if err != nil {
		return err
	}
	return fetch.All(ctx, cmp.Or(d.URL, descriptMirror), filepath.Join(dir, "descript"), descriptFiles())
}

// Scenarios returns the names of the release's 40 scenarios, sorted.
func (DeScript) Scenarios() []string {
	var names []string
	for _, file := range descriptFiles() {
		if name := scenarioOf(file.Path); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Labelled returns the scenarios whose gold events are in the local copy.
func (d DeScript) Labelled() ([]string, error) {
	dir, err := fetch.DataDir(d.Dir)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(d.Scenarios(), func(name string) bool {
		_, gold := scenarioPaths(dir, name)
		return !slices.ContainsFunc(gold, disk.Exists)
	}), nil
}

// Scenario returns one scenario of the local copy, with its gold events if
// they are there. Its GoldNouns come from participants/NAME.tsv, beside the
// folder descript, if that file exists.
func (d DeScript) Scenario(name string) corpus.Source {
	return descriptScenario{d, name}
}

type descriptScenario struct {
	release DeScript
	name    string
}

func (s descriptScenario) Load() (*corpus.Corpus, error) {
	dir, err := fetch.DataDir(s.release.Dir)
	if err != nil {
		return nil, err
	}
	paths, gold := scenarioPaths(dir, s.name)
	if len(paths) == 0 {
		return nil, fmt.Errorf("DeScript has no scenario %q; it has: %s", s.name, strings.Join(s.release.Scenarios(), ", "))
	}
	if slices.ContainsFunc(gold, disk.Exists) {
		paths = append(paths, gold...) // Half a gold standard would change scores silently.
	}
	c, err := corpus.Files(paths...).Load()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("DeScript is not in %s: run `scriptmodel download descript` (DeScript.Download), "+
			"or name a local copy with SCRIPTMODEL_DATA: %w", dir, err)
	}
	if err != nil {
		return nil, err
	}
	c.Name, c.Origin = s.name, "DeScript (Wanzare, Zarcone, Thater and Pinkal, LREC 2016)"
	if lexicon := filepath.Join(dir, "participants", s.name+".tsv"); disk.Exists(lexicon) {
		if c.GoldNouns, err = readLexicon(lexicon); err != nil {
			return nil, err
		}
		c.Origin += "; participant types by noun from participants/" + s.name + ".tsv"
	}
	return c, nil
}

func scenarioPaths(dir, name string) (esds, gold []string) {
	for _, file := range descriptFiles() {
		if name == "" || scenarioOf(file.Path) != name {
			continue
		}
		local := filepath.Join(dir, "descript", filepath.FromSlash(file.Path))
		if strings.HasPrefix(file.Path, "esds/") {
			esds = append(esds, local)
		} else {
			gold = append(gold, local)
		}
	}
	return esds, gold
}

// scenarioOf returns the scenario that a file of the release belongs to, or "" for a copy.
func scenarioOf(file string) string {
	if name, isCopy := published.DeScriptScenario(file); !isCopy {
		return name
	}
	return ""
}

// readLexicon reads a table of nouns and their participant types.
func readLexicon(path string) (map[string]string, error) {
	rows, err := corpus.Files(path).Columns("noun", "participant")
	if err != nil {
		return nil, err
	}
	types := map[string]string{}
	for _, row := range rows {
		noun, participant := row.Cells[0], row.Cells[1]
		if earlier, ok := types[noun]; ok && earlier != participant {
			return nil, fmt.Errorf("%s: the noun %q has two types, %q and %q", row.Place, noun, earlier, participant)
		}
		types[noun] = participant
	}
	return types, nil
}
