// Package parquet lets package corpus read Parquet files. Import it for that effect:
//
//	import _ "github.com/scriptmodel/toolkit/scriptmodel/corpus/parquet"
//
// The command does so. A notebook need not, and its cells then link faster.
package parquet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

func init() { decode.Register("parquet", read) }

func read(content string, _ columns.Want) (*grid.Table, error) {
	file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, fmt.Errorf("not a Parquet file, or a damaged one: %w", err)
	}
	if err := checkSize(file.Metadata()); err != nil {
		return nil, err
	}
	t, reader := &grid.Table{}, parquet.NewReader(file)
	defer reader.Close() //nolint:errcheck // It was only read.
	for rows := make([]parquet.Row, 256); t.Err == nil && err == nil; {
		var n int
		n, err = reader.ReadRows(rows)
		for _, row := range rows[:n] {
			add(t, file.Schema(), row)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the Parquet file is damaged: %w", err)
	}
	return t, nil
}

// checkSize applies the limits before anything is unpacked.
func checkSize(file *format.FileMetaData) error {
	if file.NumRows > grid.MaxRows {
		return grid.TooMany(grid.Place{}, "rows", grid.MaxRows)
	}
	left := int64(grid.MaxBytes)
	for _, group := range file.RowGroups {
		if left -= max(0, group.TotalByteSize); left < 0 {
			return grid.ErrBytes
		}
	}
	return nil
}

// add spells lists and structs as JSON does.
func add(t *grid.Table, schema *parquet.Schema, row parquet.Row) {
	t.Start(grid.AtRow(len(t.Rows) + 1))
	var nested map[string]any
	values := row
	for _, field := range schema.Fields() {
		if leaf, ok := schema.Lookup(field.Name()); ok && field.Leaf() && !field.Repeated() {
			for values[0].Column() < leaf.ColumnIndex {
				values = values[1:]
			}
			// pandas saves an index without a name so.
			t.Put(strings.Replace(field.Name(), "__index_level_0__", columns.JSONKey, 1), text(values[0], field.Type()))
			continue
		}
		if nested == nil {
			nested = map[string]any{}
			t.Fail(schema.Reconstruct(&nested, row))
		}
		spelled, err := json.Marshal(map[string]any{field.Name(): finite(nested[field.Name()])})
		t.Fail(err)
		t.SetObject("", gjson.ParseBytes(spelled))
	}
}

// finite replaces NaN and infinities, which JSON lacks, by no value.
func finite(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key := range v {
			v[key] = finite(v[key])
		}
	case []any:
		for i := range v {
			v[i] = finite(v[i])
		}
	case float32:
		return finite(float64(v))
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
	}
	return value
}

// mostDecimals is the most digits that Arrow's widest decimal has.
const mostDecimals = 76

// unscaled returns a decimal's digits: an integer, or bytes in big-endian two's complement.
func unscaled(v parquet.Value) *big.Int {
	if v.Kind() == parquet.Int32 {
		return big.NewInt(int64(v.Int32()))
	} else if v.Kind() == parquet.Int64 {
		return big.NewInt(v.Int64())
	}
	data := v.ByteArray()
	n := new(big.Int).SetBytes(data)
	if bits := 8 * len(data); bits > 0 && n.Bit(bits-1) == 1 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
	}
	return n
}

func text(v parquet.Value, kind parquet.Type) string {
	const secondsPerDay, julianEpoch = 24 * 60 * 60, 2_440_588
	var logical format.LogicalTypeValue
	if kind.LogicalType() != nil {
		logical = kind.LogicalType().Value
	}
	_, isDate := logical.(*format.DateType)
	stamp, isStamp := logical.(*format.TimestampType)
	decimal, isDecimal := logical.(*format.DecimalType)
	switch {
	case v.IsNull():
		return ""
	case isDecimal && decimal.Scale >= 0 && decimal.Scale <= mostDecimals:
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimal.Scale)), nil)
		return new(big.Rat).SetFrac(unscaled(v), unit).FloatString(int(decimal.Scale))
	case v.Kind() == parquet.Int96: // Spark's and Hive's time: nanoseconds, then a Julian day.
		parts := v.Int96()
		return time.Unix((int64(parts[2])-julianEpoch)*secondsPerDay, parts.Int64()).UTC().Format(time.RFC3339Nano)
	case v.Kind() == parquet.Double && finite(v.Double()) == nil, v.Kind() == parquet.Float && finite(v.Float()) == nil:
		return ""
	case v.Kind() == parquet.Double:
		return strconv.FormatFloat(v.Double(), 'f', -1, 64)
	case isDate:
		return time.Unix(int64(v.Int32())*secondsPerDay, 0).UTC().Format(time.DateOnly)
	case isStamp:
		unit := stamp.Unit.Value.Duration()
		perSecond := int64(time.Second / unit)
		return time.Unix(v.Int64()/perSecond, v.Int64()%perSecond*int64(unit)).UTC().Format(time.RFC3339Nano)
	case v.Kind() == parquet.FixedLenByteArray || v.Kind() == parquet.ByteArray && !utf8.Valid(v.ByteArray()): // a UUID or a picture
		return fmt.Sprintf("%.32x", v.ByteArray())
	}
	return v.String()
}
