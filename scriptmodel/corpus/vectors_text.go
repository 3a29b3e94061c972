package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// readVectorText reads a table of numbers. Its first row is a header if it has
// none, or if it numbers its columns from 0, as pandas does.
func readVectorText(content io.Reader) (vectors [][]float32, err error) {
	data, err := disk.ReadAll(content, maxVectorTextBytes)
	if err != nil {
		return nil, fmt.Errorf("%w for text: save the vectors with numpy.save", err)
	}
	text, err := disk.Decode(data, "")
	if text = strings.TrimRight(disk.UnixLines(text), ",; \t\n"); cmp.Or(err, decode.CheckLines(text)) != nil {
		return nil, fmt.Errorf("it is neither .npy nor a table of text: %w", cmp.Or(err, decode.CheckLines(text)))
	}
	// numpy.savetxt writes its header as comments. A spreadsheet's "#N/A" is none.
	comments := regexp.MustCompile(`^(?:# .*\n)*`).FindString(text)
	reader := decode.NewCSVReader(text[len(comments):], vectorDelimiter(text))
	labels, width, numbered := 0, -1, true
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for len(cells) > max(1, width) && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if width < 0 {
			var isHeader bool
			if labels, isHeader = vectorHeader(cells); isHeader {
				width = len(cells)
				continue
			}
			labels = 0
		}
		if len(vectors) == 0 && (width < 0 || len(cells) == width+1) { // R's write.table does not name its row numbers.
			labels, width = labels+max(0, min(1, width)), len(cells)
		}
		vector, err := parseVector(cells, labels, width)
		if line, _ := reader.FieldPos(0); cmp.Or(err, checkVectorShape(len(vectors)+1, len(vector))) != nil {
			return nil, fmt.Errorf("row %d (line %d): %w", len(vectors)+1, line+strings.Count(comments, "\n"), cmp.Or(err, checkVectorShape(len(vectors)+1, len(vector))))
		}
		numbered = numbered && len(vector) > 1 && (len(vectors) == 0 || vector[0] == vectors[len(vectors)-1][0]+1)
		vectors = append(vectors, vector)
	}
	// An index need not have a name. Two rows are too few to tell it from numbers.
	for i := 0; numbered && len(vectors) > 2 && i < len(vectors); i++ {
		vectors[i] = vectors[i][1:]
	}
	return vectors, nil
}

// vectorDelimiter returns the one before the text's last number. A comma loses to any
// other but a space, as it may be a decimal mark.
func vectorDelimiter(text string) rune {
	last := regexp.MustCompile(`([\t;|]|,| ) *(?:[^\s;|,]*|-?\d+,[\deE+-]+)$`).FindStringSubmatch(text[strings.LastIndex(text, "\n")+1:])
	if last == nil || strings.HasPrefix(last[0], ",") {
		return ','
	}
	return rune(last[1][0])
}

func parseNumber(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(strings.TrimSpace(cell), ",", ".", 1), 64)
}

// vectorHeader also counts the columns that say which step a row is for.
func vectorHeader(cells []string) (labels int, isHeader bool) {
	first := slices.IndexFunc(cells, func(cell string) bool { _, err := parseNumber(cell); return !errors.Is(err, strconv.ErrSyntax) })
	if first >= 0 {
		return first, len(cells) > first+1 && cells[first] == "0" && cells[first+1] == "1" && cells[len(cells)-1] == strconv.Itoa(len(cells)-first-1)
	}
	for labels < len(cells) && (cells[labels] == "" || grid.Among(grid.Key(cells[labels]), "unnamed0 index id row esd position step text")) {
		labels++
	}
	return labels, slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != "NA" })
}

func parseVector(cells []string, labels, width int) ([]float32, error) {
	if len(cells) != width {
		return nil, fmt.Errorf("it has %d cells, but the first line has %d", len(cells), width)
	}
	vector := make([]float32, width-labels)
	for i, cell := range cells[labels:] {
		x, err := parseNumber(cell)
		if vector[i] = float32(x); err != nil || !isFinite(x) {
			return nil, fmt.Errorf("column %d holds %s, which is not a finite number", labels+i+1, grid.Quote(cell))
		}
	}
	return vector, nil
}
