package corpus

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// The format is that of numpy.lib.format, versions 1 to 3: the magic, two bytes of version,
// the header's length, a line of Python that describes the array, and the numbers.
const npyMagic = "\x93NUMPY"

// An npyArray is a matrix of floats, each of width bytes.
type npyArray struct {
	rows, cols, width int
	byColumn          bool
	order             binary.ByteOrder
}

func readNPY(content *bufio.Reader) ([][]float32, error) {
	_, _ = content.Discard(len(npyMagic) + 4) // A short file fails in the next call.
	header, _ := content.ReadSlice('\n')
	a, err := parseNPYHeader(string(header))
	if err != nil {
		return nil, err
	}
	// A run is what lies together in the file: a row, or in Fortran's order a column.
	runs, length, runStep, step := a.rows, a.cols, a.cols, 1
	if a.byColumn {
		runs, length, runStep, step = a.cols, a.rows, 1, a.cols
	}
	numbers, run := make([]float32, a.rows*a.cols), make([]byte, length*a.width)
	for i := range runs {
		if _, err := io.ReadFull(content, run); err != nil {
			return nil, fmt.Errorf("the file is cut short of its %d rows of %d numbers: %w", a.rows, a.cols, err)
		}
		for j := range length {
			numbers[i*runStep+j*step] = a.number(run[j*a.width:])
		}
	}
	if _, err := content.ReadByte(); err == nil {
		return nil, fmt.Errorf("the file goes on after its %d rows: join the arrays, and save them once", a.rows)
	}
	return slices.Collect(slices.Chunk(numbers, a.cols)), nil
}

func (a npyArray) number(bytes []byte) float32 {
	switch a.width {
	case 2:
		return float16.Frombits(a.order.Uint16(bytes)).Float32()
	case 4:
		return math.Float32frombits(a.order.Uint32(bytes))
	}
	return float32(math.Float64frombits(a.order.Uint64(bytes)))
}

func parseNPYHeader(header string) (npyArray, error) {
	field := func(name, value string) []string {
		return regexp.MustCompile(`['"]` + name + `['"]\s*:\s*` + value).FindStringSubmatch(header)
	}
	order, shape := field("fortran_order", `(True|False)`), field("shape", `\(([\d\s,L]*)\)`)
	if order == nil || shape == nil || !strings.HasSuffix(header, "\n") {
		return npyArray{}, errors.New("the .npy header is damaged")
	}
	kind := field("descr", `['"]([<>])f([248])['"]`)
	if kind == nil {
		return npyArray{}, errors.New("the array is not of float16, float32 or float64: save numpy.stack(vectors).astype('float32')")
	}
	a := npyArray{byColumn: order[1] == "True", order: binary.LittleEndian, width: int(kind[2][0] - '0')}
	if kind[1] == ">" {
		a.order = binary.BigEndian
	}
	sizes := strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' })
	if len(sizes) != 2 {
		return a, fmt.Errorf("the array's shape is (%s), and must be (steps, numbers)", strings.Join(sizes, ", "))
	}
	// Atoi gives the largest int for one that is too large, which the limits refuse.
	a.rows, _ = strconv.Atoi(sizes[0])
	a.cols, _ = strconv.Atoi(sizes[1])
	return a, checkVectorShape(a.rows, a.cols)
}
