package envelope

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"time"
)

func TestPiecesAreWhatMarshalGives(t *testing.T) {
	type step struct {
		Text string `json:"text"`
	}
	type embedding struct{ step }
	type model struct {
		Skipped  step      `json:"-"`
		Steps    []step    `json:"steps,omitempty"`
		Next     *model    `json:"next,omitempty"`
		When     time.Time `json:"when,omitzero"`
		First    step      `json:",omitzero"`
		Count    int       `json:"count,string"`
		Bytes    []byte
		Embedded embedding
		Anything any
		hidden   step
	}
	steps := []step{{"<boil>"}, {}, {"pour\n"}}
	full := model{step{"a"}, steps, &model{Steps: []step{}}, time.Unix(1, 0), step{"b"}, 2, []byte{1}, embedding{step{"c"}}, steps, step{"d"}}
	for _, payload := range []any{nil, 1, steps, &steps, []step{}, (*model)(nil), struct{}{}, model{}, full, &full} {
		var got []byte
		w := pieceWriter{add: func(piece []byte) { got = append(got, piece...) }}
		err := w.value(reflect.ValueOf(payload))
		if want, wantErr := json.Marshal(payload); err != nil || wantErr != nil || string(got) != string(want) {
			t.Errorf("got %s (%v), want %s (%v)", got, err, want, wantErr)
		}
	}
}

func TestAPieceThatIsNoJSONIsAnError(t *testing.T) {
	if _, err := format.encode([]struct{ X float64 }{{1}, {math.NaN()}}); err == nil {
		t.Error("NaN was encoded")
	}
}

func TestAPayloadOfManyPiecesIsNeverHeldWhole(t *testing.T) {
	type list struct{ Items []struct{ N int } }
	longest := 0
	w := pieceWriter{add: func(piece []byte) { longest = max(longest, len(piece)) }}
	if err := w.value(reflect.ValueOf(struct{ List *list }{&list{make([]struct{ N int }, 1000)}})); err != nil || longest > 20 {
		t.Errorf("a piece of %d bytes, and error %v", longest, err)
	}
}
