package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
)

// A vectorTable gathers the rows of a table of text.
type vectorTable struct {
	decimalComma bool
	header       []string
	// labels counts the cells before a row's numbers, and width all its cells.
	labels, width int
	vectors       [][]float32
	// firstCells are the first numbers of the rows, as they were written.
	firstCells []string
	// blankLine is the first line that had delimiters alone. Such lines may end a table.
	blankLine int
}

func readVectorText(content io.Reader) ([][]float32, error) {
	data, err := disk.ReadAll(content, maxVectorTextBytes)
	if err != nil {
		return nil, fmt.Errorf("%w for text: save the vectors with numpy.save", err)
	}
	text, err := disk.Decode(data, "")
	if err != nil {
		return nil, fmt.Errorf("it is neither .npy nor a table of text: %w", err)
	}
	text = disk.UnixLines(text)
	if err := decode.CheckLines(text); err != nil {
		return nil, err
	}
	text = blankComments(text)
	reader := decode.NewCSVReader(text, vectorDelimiter(text))
	t := vectorTable{decimalComma: reader.Comma != ','}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t.finish(), nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		if err := t.add(cells, line); err != nil {
			return nil, err
		}
	}
}

// blankComments empties the lines in which numpy.savetxt writes its header. A
// spreadsheet's "#N/A" is no comment, and its row must not vanish.
func blankComments(text string) string {
	lines := 0
	for ; strings.HasPrefix(text, "# "); lines++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	return strings.Repeat("\n", lines) + text
}

// vectorDelimiter returns the delimiter that cuts the second row, or the only
// one, into the most numbers. A comma loses ties, as it may be a decimal mark.
func vectorDelimiter(text string) rune {
	best, most := ',', 0
	for _, delimiter := range "\t;|, " {
		reader := decode.NewCSVReader(text, delimiter)
		first, _ := reader.Read()
		second, _ := reader.Read()
		if second == nil {
			second = first
		}
		t, numbers := vectorTable{decimalComma: delimiter != ','}, 0
		for _, cell := range second {
			// A comma and a space are one delimiter, not a decimal mark and another.
			if _, ok := t.number(cell); ok && !strings.HasSuffix(cell, ",") {
				numbers++
			}
		}
		if len(second) > 1 && numbers > most {
			best, most = delimiter, numbers
		}
	}
	return best
}

func (t *vectorTable) number(cell string) (float64, bool) {
	if t.decimalComma {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

func (t *vectorTable) add(cells []string, line int) error {
	if strings.TrimSpace(strings.Join(cells, "")) == "" {
		if len(cells) > 1 {
			t.blankLine = cmp.Or(t.blankLine, line)
		}
		return nil
	}
	if t.blankLine > 0 {
		return fmt.Errorf("row %d (line %d) is empty, and every step needs a vector", len(t.vectors)+1, t.blankLine)
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > t.width && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if t.width == 0 {
		if t.width = len(cells); t.takeHeader(cells) {
			return nil
		}
	}
	if len(t.vectors) == 0 && t.header != nil && len(cells) == t.width+1 && cells[0] == "1" {
		t.width, t.labels = t.width+1, t.labels+1 // R's write.table does not name its row numbers.
	}
	if err := t.addRow(cells); err != nil {
		return fmt.Errorf("row %d (line %d): %w", len(t.vectors)+1, line, err)
	}
	return nil
}

// takeHeader reports whether the first row is a header, and if so keeps it.
func (t *vectorTable) takeHeader(cells []string) bool {
	names := slices.IndexFunc(cells, func(cell string) bool { _, ok := t.number(cell); return ok })
	switch {
	case names < 0 && !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != "NA" }):
		return false // It is a vector of missing numbers.
	case names < 0:
		for t.labels < len(cells) && isLabelName(cells[t.labels]) {
			t.labels++
		}
	case len(cells)-names > 1 && countsUp(cells[names:]):
		t.labels = names // pandas numbers its columns.
	default:
		return false
	}
	t.header = cells
	return true
}

// isLabelName reports whether a column so named says which step a row is for.
func isLabelName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "unnamed") ||
		slices.Contains([]string{"", "index", "id", "row", "esd", "position", "step", "text"}, name)
}

// countsUp reports whether cells are 0, 1, 2 and so on, or 1, 2, 3.
func countsUp(cells []string) bool {
	first := slices.Index([]string{"0", "1"}, cells[0])
	for i, cell := range cells {
		if first < 0 || cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

func (t *vectorTable) addRow(cells []string) error {
	if len(cells) != t.width {
		return fmt.Errorf("it has %d cells, but the first line has %d", len(cells), t.width)
	}
	if err := checkVectorShape(len(t.vectors)+1, t.width-t.labels); err != nil {
		return err
	}
	vector := make([]float32, t.width-t.labels)
	for i, cell := range cells[t.labels:] {
		x, ok := t.number(cell)
		if !ok || !isFinite(x) {
			return fmt.Errorf("column %d holds %s, which is not a finite number", t.labels+i+1, quote(cell))
		}
		vector[i] = float32(x)
	}
	t.vectors, t.firstCells = append(t.vectors, vector), append(t.firstCells, strings.Clone(cells[t.labels]))
	return nil
}

// finish settles what the first row alone could not.
func (t *vectorTable) finish() [][]float32 {
	// An index need not have a name. Two rows are too few to tell it from numbers.
	if len(t.vectors) > 2 && len(t.vectors[0]) > 1 && countsUp(t.firstCells) {
		for i, vector := range t.vectors {
			t.vectors[i] = vector[1:]
		}
	}
	// Among other pairs of whole numbers, "0,1" is a vector and not a header.
	isFraction := func(cell string) bool { return strings.ContainsAny(cell, ".,eE") }
	if t.labels == 0 && len(t.header) == 2 && countsUp(t.header) && !slices.ContainsFunc(t.firstCells, isFraction) {
		first, _ := t.number(t.header[0])
		return slices.Insert(t.vectors, 0, []float32{float32(first), float32(first + 1)})
	}
	return t.vectors
}
