package corpus

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// The limits on a file of vectors keep its reader within 1 GiB of memory.
const (
	maxVectorSize      = 16_384
	maxVectorNumbers   = 100_000_000
	maxVectorTextBytes = 256 << 20
)

// ReadVectors reads a file that has a row of numbers for each step: NumPy's .npy
// of floats, or a table of text. A table may have a header, and columns such as
// pandas' index before the numbers. Rows that differ in length, or that hold a
// NaN or an infinity, are refused.
func ReadVectors(path string) ([][]float32, error) {
	vectors, err := readVectors(path)
	if err == nil && len(vectors) == 0 {
		err = errors.New("the file has no vectors")
	}
	if err == nil {
		err = CheckVectors(vectors, len(vectors))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return vectors, nil
}

func readVectors(path string) ([][]float32, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // The caller names the file.
	}
	defer file.Close() //nolint:errcheck // It was only read.
	content := bufio.NewReader(file)
	start, _ := content.Peek(len(npyMagic))
	switch start := string(start); {
	case start == npyMagic:
		return readNPY(content)
	case strings.HasPrefix(start, "PK\x03\x04"):
		return nil, errors.New("this is an archive, such as .npz, .pt or .xlsx: save one array with numpy.save, or as CSV")
	}
	return readVectorText(content)
}

// CheckVectors returns an error unless there is a vector for each of so many
// steps, all of one length and finite. Its rows count from 1.
func CheckVectors(vectors [][]float32, steps int) error {
	const rule = "give a row for each step, in the order of assignments.csv"
	switch n := len(vectors); {
	case n < steps:
		return fmt.Errorf("there are vectors for %d of %d steps, so row %d is missing: %s", n, steps, n+1, rule)
	case n > steps:
		return fmt.Errorf("there are %d vectors for %d steps, so row %d has no step: %s", n, steps, steps+1, rule)
	case n == 0:
		return nil
	}
	size := len(vectors[0])
	if err := checkVectorShape(steps, size); err != nil {
		return err
	}
	for i, vector := range vectors {
		if len(vector) != size {
			return fmt.Errorf("row %d has %d numbers, but row 1 has %d", i+1, len(vector), size)
		}
		for j, x := range vector {
			if !isFinite(float64(x)) {
				return fmt.Errorf("row %d: number %d is %v, and every number must be finite", i+1, j+1, x)
			}
		}
	}
	return nil
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat32 }

func checkVectorShape(rows, size int) error {
	switch {
	case size == 0:
		return errors.New("row 1 has no numbers")
	case size > maxVectorSize:
		return fmt.Errorf("a vector has more numbers than the limit of %d", maxVectorSize)
	case rows > grid.MaxSteps:
		return fmt.Errorf("there are more vectors than the limit of %d", grid.MaxSteps)
	case rows > maxVectorNumbers/size:
		return fmt.Errorf("the vectors have more numbers in all than the limit of %d", maxVectorNumbers)
	}
	return nil
}
