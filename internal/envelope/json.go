package envelope

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"strings"
)

// A pieceWriter gives the bytes of [json.Marshal], which would hold a large model
// in memory three times over. It goes into structs and their lists of structs,
// and leaves each piece that it finds there to package json.
type pieceWriter struct {
	add   func([]byte)
	piece bytes.Buffer
}

func (w *pieceWriter) value(v reflect.Value) error {
	switch {
	case !v.IsValid():
		return w.whole(nil)
	case !hasPieces(v):
		return w.whole(v.Interface())
	case reflect.Indirect(v).Kind() == reflect.Slice:
		return w.list(reflect.Indirect(v))
	}
	return w.object(reflect.Indirect(v))
}

// hasPieces reports whether v is a plain struct or a list of structs, or points to one.
func hasPieces(v reflect.Value) bool {
	if v = reflect.Indirect(v); !v.IsValid() {
		return false
	}
	switch reflect.New(v.Type()).Interface().(type) {
	case json.Marshaler, encoding.TextMarshaler:
		return false
	}
	if v.Kind() != reflect.Struct {
		return v.Kind() == reflect.Slice && v.Len() > 0 && v.Type().Elem().Kind() == reflect.Struct
	}
	for i := range v.NumField() {
		if v.Type().Field(i).Anonymous {
			return false
		}
	}
	return true
}

func (w *pieceWriter) list(v reflect.Value) error {
	before := []byte("[")
	for i := range v.Len() {
		w.add(before)
		if err := w.whole(v.Index(i).Addr().Interface()); err != nil {
			return err
		}
		before[0] = ','
	}
	w.add([]byte("]"))
	return nil
}

func (w *pieceWriter) object(v reflect.Value) error {
	w.add([]byte("{"))
	comma := ""
	for i := range v.NumField() {
		field, value := v.Type().Field(i), v.Field(i)
		tag := field.Tag.Get("json")
		if !field.IsExported() || tag == "-" {
			continue
		}
		if !value.IsZero() && hasPieces(value) {
			name, _, _ := strings.Cut(tag, ",")
			w.add([]byte(comma + `"` + cmp.Or(name, field.Name) + `":`))
			if err := w.value(value); err != nil {
				return err
			}
			comma = ","
			continue
		}
		// In a struct of its own, the field is named or omitted as its tag says.
		alone := reflect.New(reflect.StructOf([]reflect.StructField{{Name: field.Name, Type: field.Type, Tag: field.Tag}}))
		alone.Elem().Field(0).Set(value)
		braced, err := w.encode(alone.Interface())
		if err != nil {
			return err
		}
		if member := braced[1 : len(braced)-1]; len(member) > 0 {
			w.add([]byte(comma))
			w.add(member)
			comma = ","
		}
	}
	w.add([]byte("}"))
	return nil
}

func (w *pieceWriter) whole(v any) error {
	piece, err := w.encode(v)
	w.add(piece)
	return err
}

// encode returns bytes that hold until the next call.
func (w *pieceWriter) encode(v any) ([]byte, error) {
	w.piece.Reset()
	err := json.NewEncoder(&w.piece).Encode(v)
	return bytes.TrimSuffix(w.piece.Bytes(), []byte("\n")), err
}
