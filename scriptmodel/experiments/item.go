package experiments

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/atomicfile"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// An Item is one rebuilt figure or table.
type Item struct {
	// Name is one of [Names], such as "table-8.1".
	Name, Title string
	// Data says what it was computed on, and Note how to read it.
	Data, Note string
	// An item has a Table, a Figure or both. The other is nil.
	Table  *dataframe.DataFrame
	Figure *plots.Figure
}

// String returns the caption.
func (it Item) String() string {
	return fmt.Sprintf("%s. Computed on %s. %s", it.Title, it.Data, it.Note)
}

// Names lists the items in the thesis's order.
func Names() []string {
	var names []string
	for _, r := range catalogue() {
		names = append(names, r.name)
	}
	return names
}

// Run builds the named items, or all if none is named. Its result depends on
// the study alone, whatever the number of cores or the cache.
func (s Study) Run(ctx context.Context, names ...string) ([]Item, error) {
	recipes, err := choose(names)
	if err != nil {
		return nil, err
	}
	l, err := newLab(s)
	if err != nil {
		return nil, err
	}
	var trials []trial
	for _, r := range recipes {
		if r.needs != nil {
			trials = append(trials, r.needs(l)...)
		}
	}
	if err := l.conduct(ctx, distinct(trials)); err != nil {
		return nil, err
	}
	items := make([]Item, len(recipes))
	for i, r := range recipes {
		if items[i], err = r.item(l); err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return items, nil
}

func choose(names []string) ([]recipe, error) {
	all := catalogue()
	if len(names) == 0 {
		return all, nil
	}
	var chosen []recipe
	for _, name := range distinct(names) {
		at := slices.Index(Names(), name)
		if at < 0 {
			return nil, fmt.Errorf("there is no item %q: choose from %s", name, strings.Join(Names(), ", "))
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}

// distinct keeps the first of equal values.
func distinct[T comparable](values []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(values), func(v T) bool {
		defer func() { seen[v] = true }()
		return seen[v]
	})
}

// Save writes the item into a folder that exists, each file atomically: NAME.txt
// holds the caption, NAME.svg the figure, and NAME.csv the table with one more
// column, computed_on.
func (it Item) Save(dir string) error {
	stem := filepath.Join(dir, it.Name)
	if it.Table != nil {
		data := series.New(slices.Repeat([]string{it.Data}, it.Table.Nrow()), series.String, "computed_on")
		if err := table.SaveCSV(stem+".csv", it.Table.Mutate(data)); err != nil {
			return err
		}
	}
	if it.Figure != nil {
		if err := it.Figure.Save(stem + ".svg"); err != nil {
			return err
		}
	}
	return atomicfile.Write(stem+".txt", []byte(it.String()+"\n"))
}

func frame(rows *table.Builder) *dataframe.DataFrame {
	df := rows.Frame()
	return &df
}
