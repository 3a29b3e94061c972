package corpus

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/textfile"
)

// Input is a Source that reads files.
type Input struct {
	Paths                                                 []string
	ESDColumn, TextColumn, PositionColumn, ScenarioColumn string
	SeedColumn, GoldColumn, GoldMentionsColumn            string
	Scenario, Sheet                                       string
	Layout                                                Layout
}

// A Layout says whether a table has a row per step or per ESD.
type Layout string

// The layouts.
const (
	Long Layout = "long"
	Wide Layout = "wide"
)

// Files returns a Source that reads the files as one corpus.
func Files(paths ...string) Input { return Input{Paths: paths} }

// Load reads the files.
func (in Input) Load() (*Corpus, error) {
	c := &Corpus{Name: in.Scenario, Origin: strings.Join(in.Paths, ", ")}
	slots := map[[2]string][2]int{}
	for _, path := range in.Paths {
		text, err := textfile.Read(path, maxFileBytes)
		if err != nil {
			return nil, err
		}
		switch filepath.Ext(path) {
		case ".xml":
			err = c.readXML(text, slots)
		case ".csv":
			var rows [][]string
			if rows, err = csv.NewReader(strings.NewReader(text)).ReadAll(); err == nil {
				err = in.readRows(c, rows)
			}
		default:
			for block := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
				c.add(strings.Split(block, "\n"))
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return c, c.Validate()
}

func (c *Corpus) add(texts []string) {
	esd := ESD{ID: strconv.Itoa(len(c.ESDs) + 1)}
	for _, text := range texts {
		esd.Steps = append(esd.Steps, Step{Text: strings.TrimSpace(text)})
	}
	c.ESDs = append(c.ESDs, esd)
}

// FromSlices returns a corpus with an ESD for each slice of steps.
func FromSlices(esds [][]string) (*Corpus, error) {
	c := &Corpus{}
	for _, texts := range esds {
		c.add(texts)
	}
	return c, c.Validate()
}

// FromDataFrame reads a dataframe as it would a CSV file.
func FromDataFrame(df dataframe.DataFrame) (*Corpus, error) {
	c := &Corpus{}
	if err := (Input{}).readRows(c, df.Records()); err != nil {
		return nil, err
	}
	return c, c.Validate()
}

func (in Input) readRows(c *Corpus, rows [][]string) error {
	if len(rows) == 0 || !slices.Contains(rows[0], "esd") || !slices.Contains(rows[0], "text") {
		return fmt.Errorf("no columns esd and text")
	}
	for _, row := range rows[1:] {
		cell := func(name string) string {
			if i := slices.Index(rows[0], name); i >= 0 {
				return row[i]
			}
			return ""
		}
		if len(c.ESDs) == 0 || c.ESDs[len(c.ESDs)-1].ID != cell("esd") {
			c.ESDs = append(c.ESDs, ESD{ID: cell("esd")})
		}
		esd := &c.ESDs[len(c.ESDs)-1]
		esd.Steps = append(esd.Steps, Step{Text: cell("text"), Gold: cell(in.GoldColumn), Seed: cell(in.SeedColumn), GoldMentions: mentions(cell(in.GoldMentionsColumn))})
	}
	return nil
}

func (c *Corpus) readXML(text string, slots map[[2]string][2]int) error {
	type group struct {
		ID     string `xml:"id,attr"`
		Source string `xml:"source,attr"`
		Event  string `xml:"event,attr"`
		Items  []struct {
			Source string `xml:"source,attr"`
			Script string `xml:"script,attr"`
			Slot   string `xml:"slot,attr"`
			Text   string `xml:"original,attr"`
		} `xml:"item"`
	}
	var doc struct {
		Scripts []group `xml:"script"`
		Labels  []group `xml:"label"`
	}
	if err := xml.Unmarshal([]byte(text), &doc); err != nil {
		return err
	}
	for _, script := range doc.Scripts {
		esd := ESD{ID: script.Source + "-" + script.ID}
		for i, item := range script.Items {
			slots[[2]string{esd.ID, item.Slot}] = [2]int{len(c.ESDs), i}
			esd.Steps = append(esd.Steps, Step{Text: strings.TrimSpace(item.Text)})
		}
		c.ESDs = append(c.ESDs, esd)
	}
	for _, label := range doc.Labels {
		if name := strings.ToLower(label.Event); name == "unrelev" || name == "relnscrev" || strings.HasPrefix(name, "other_") {
			continue
		}
		for _, item := range label.Items {
			if at, ok := slots[[2]string{item.Source + "-" + item.Script, item.Slot}]; ok {
				c.ESDs[at[0]].Steps[at[1]].Gold = label.Event
			}
		}
	}
	return nil
}

func mentions(cell string) []Mention {
	var all []Mention
	for pair := range strings.SplitSeq(cell, "; ") {
		if head, kind, ok := strings.Cut(pair, "="); ok {
			all = append(all, Mention{head, kind})
		}
	}
	return all
}

// Read reads a TSV file from r.
func (in Input) Read(name string, r io.Reader) (*Corpus, error) {
	reader := csv.NewReader(r)
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	c := &Corpus{Origin: name}
	if err := in.readRows(c, rows); err != nil {
		return nil, err
	}
	return c, c.Validate()
}
