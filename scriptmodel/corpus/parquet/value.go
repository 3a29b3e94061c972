package parquet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// A record has the values of one row that are still to be read, by leaf column. The
// library's own Reconstruct would lose a nested decimal's digits and a date's type.
type record [][]parquet.Value

// field reads a column's value by its levels, as in Melnik et al. (2010), "Dremel".
func (r record) field(c *parquet.Column) any {
	leaf := c
	for !leaf.Leaf() {
		leaf = leaf.Columns()[0]
	}
	left, items := &r[leaf.Index()], []any{}
	if (*left)[0].DefinitionLevel() < c.MaxDefinitionLevel() {
		r.item(c) // This passes over the null that each leaf below has in its place.
		if c.Repeated() {
			return items
		}
		return nil
	}
	if !c.Repeated() {
		return r.item(c)
	}
	for len(items) == 0 || len(*left) > 0 && (*left)[0].RepetitionLevel() == c.MaxRepetitionLevel() {
		items = append(items, r.item(c))
	}
	return items
}

// item reads one leaf, list, map or struct.
func (r record) item(c *parquet.Column) any {
	if c.Leaf() {
		v := r[c.Index()][0]
		r[c.Index()] = r[c.Index()][1:]
		return jsonValue(v, c.Type())
	}
	object := map[string]any{}
	_, isMap := logicalType(c.Type()).(*format.MapType)
	if _, isList := logicalType(c.Type()).(*format.ListType); !isList && !isMap {
		for _, part := range c.Columns() {
			object[part.Name()] = r.field(part)
		}
		return object
	}
	repeated := c.Columns()[0]
	parts, items := repeated.Columns(), r.field(repeated).([]any)
	// Older writers put no group around a list's element, and name it so.
	if repeated.Leaf() || !isMap && (len(parts) > 1 || repeated.Name() == "array" || repeated.Name() == c.Name()+"_tuple") {
		return items
	}
	for i, item := range items {
		group := item.(map[string]any)
		if items[i] = group[parts[0].Name()]; len(parts) > 1 {
			object[fmt.Sprintf("%s", items[i])] = group[parts[1].Name()]
		}
	}
	if len(parts) > 1 {
		return object
	}
	return items
}

// jsonValue keeps numbers, truth values and columns of JSON out of quotes.
func jsonValue(v parquet.Value, kind parquet.Type) any {
	spelled := text(v, kind)
	switch logicalType(kind).(type) {
	case *format.DecimalType, *format.JsonType:
	default:
		if v.Kind() == parquet.ByteArray || v.Kind() == parquet.FixedLenByteArray {
			return spelled
		}
	}
	if spelled == "" {
		return nil
	} else if json.Valid([]byte(spelled)) {
		return json.RawMessage(spelled)
	}
	return spelled
}

func logicalType(kind parquet.Type) format.LogicalTypeValue {
	return cmp.Or(kind.LogicalType(), &format.LogicalType{}).Value
}

// mostDecimals is the most digits that Arrow's widest decimal has.
const mostDecimals = 76

// unscaled returns a decimal's digits: an integer, or bytes in big-endian two's complement.
func unscaled(v parquet.Value) *big.Int {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return big.NewInt(integer(v))
	}
	data := v.ByteArray()
	n := new(big.Int).SetBytes(data)
	if bits := 8 * len(data); bits > 0 && n.Bit(bits-1) == 1 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
	}
	return n
}

// text spells a value as a CSV file would. NaN and the infinities are no value.
func text(v parquet.Value, kind parquet.Type) string {
	const secondsPerDay, julianEpoch = 24 * 60 * 60, 2_440_588
	if v.IsNull() {
		return ""
	}
	switch logical := logicalType(kind).(type) {
	case *format.DecimalType:
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(min(logical.Scale, mostDecimals))), nil)
		return new(big.Rat).SetFrac(unscaled(v), unit).FloatString(int(min(logical.Scale, mostDecimals)))
	case *format.DateType:
		return time.Unix(integer(v)*secondsPerDay, 0).UTC().Format(time.DateOnly)
	case *format.TimeType:
		return moment(v, logical.Unit).Format("15:04:05.999999999")
	case *format.TimestampType:
		return moment(v, logical.Unit).Format(time.RFC3339Nano)
	case *format.IntType:
		if !logical.IsSigned {
			return strconv.FormatUint(v.Uint64()&(1<<uint8(logical.BitWidth)-1), 10)
		}
	}
	switch v.Kind() {
	case parquet.Int96: // Spark's and Hive's time: nanoseconds, then a Julian day.
		parts := v.Int96()
		return time.Unix((int64(parts[2])-julianEpoch)*secondsPerDay, parts.Int64()).UTC().Format(time.RFC3339Nano)
	case parquet.Float:
		return finite(float64(v.Float()), 32)
	case parquet.Double:
		return finite(v.Double(), 64)
	case parquet.ByteArray, parquet.FixedLenByteArray:
		if !utf8.Valid(v.ByteArray()) || v.Kind() == parquet.FixedLenByteArray && bytes.ContainsFunc(v.ByteArray(), unicode.IsControl) { // a picture or a UUID
			return fmt.Sprintf("%.32x", v.ByteArray())
		}
	}
	return v.String()
}

func finite(x float64, bits int) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	return strconv.FormatFloat(x, 'f', -1, bits)
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func moment(v parquet.Value, unit format.TimeUnit) time.Time {
	perSecond := int64(time.Second / unit.Value.Duration())
	return time.Unix(integer(v)/perSecond, integer(v)%perSecond*int64(unit.Value.Duration())).UTC()
}
