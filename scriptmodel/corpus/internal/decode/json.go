package decode

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// A jsonReader brings each shape of JSON into a table, so that keys are found and
// checked just as columns are.
type jsonReader struct {
	text string
	want columns.Want
	// line is that of the byte at offset.
	line, offset int
}

// JSON reads one document, or a value on each line.
func JSON(text string, want columns.Want) (*grid.Table, error) {
	if strings.Contains(text, "NaN") { // Python writes that for no value.
		text = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`).ReplaceAllStringFunc(text, func(token string) string {
			return cmp.Or(strings.TrimPrefix(token, "NaN"), "null")
		})
	}
	j := &jsonReader{text: text, want: want}
	values, err := j.values()
	if err != nil {
		return nil, err
	}
	if strings.Contains(text, `"@type"`) {
		if found := recipes(values, 0); len(found) > 0 {
			return j.records(nil, found)
		}
	}
	if len(values) == 1 {
		return j.table(values[0], 0)
	}
	return j.list(values)
}

func (j *jsonReader) values() (values []gjson.Result, err error) {
	decoder := jsontext.NewDecoder(strings.NewReader(j.text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		raw, err := decoder.ReadValue()
		switch syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, j.at(len(strings.TrimRight(j.text, " \n"))).Errorf("malformed JSON: the file ends in the middle of a value")
		case isSyntax:
			return nil, j.at(int(syntax.ByteOffset)).Errorf("malformed JSON: %w", syntax.Err)
		case errors.Is(err, io.EOF):
			return values, nil
		}
		end := int(decoder.InputOffset())
		value := gjson.Parse(j.text[end-len(raw) : end])
		value.Index = end - len(raw)
		values = append(values, value)
	}
}

// at returns the place of an offset. It is quick for offsets that ascend.
func (j *jsonReader) at(offset int) grid.Place {
	if offset = max(0, min(offset, len(j.text))); offset < j.offset {
		j.line, j.offset = 0, 0
	}
	j.line, j.offset = j.line+strings.Count(j.text[j.offset:offset], "\n"), offset
	return grid.AtLine(j.line + 1)
}

func (j *jsonReader) table(root gjson.Result, depth int) (*grid.Table, error) {
	keys, values := grid.Items(root)
	evidence := func(anyNumbered bool) columns.Evidence { return columns.HeaderEvidence(keys, j.want, anyNumbered) }
	_, isExchange := chat.WithReply(root)
	switch {
	case depth > grid.MaxDepth:
		return nil, grid.TooDeep(j.at(root.Index))
	case root.Type != gjson.JSON:
		return nil, fmt.Errorf("expected an object or a list of steps, but found %s", grid.Quote(root.Raw))
	case len(values) == 0:
		return nil, errors.New("there are no steps in it")
	case root.IsArray() && (slices.ContainsFunc(values, isNested) || !j.want.OneOfMany && grid.Most(values, isWriteUp)):
		return j.list(values)
	case root.IsArray(), isExchange:
	case root.Get("columns").IsArray() && root.Get("data").IsArray():
		return j.split(root), nil
	case isColumns(values) && (evidence(false) >= columns.Likely || evidence(false) > 0 && len(values) > 1 ||
		evidence(true) > 0 && values[0].IsObject() && values[0].Get("0").Exists()):
		return j.transposed(keys, values), nil
	case len(values) > 1 && grid.All(values, func(v gjson.Result) bool { return chat.IsMessage(v.Get("0")) }):
		return j.records(keys, values)
	case j.wrapped(root).Exists():
		return j.table(j.wrapped(root), depth+1)
	case evidence(false) < columns.Likely && !StepsIn(root).Exists() &&
		(grid.All(values, gjson.Result.IsArray) || grid.All(values, gjson.Result.IsObject) || grid.Most(values, isWriteUp)):
		return j.records(keys, values)
	}
	return j.records(nil, []gjson.Result{root})
}

func isNested(v gjson.Result) bool { return v.Type == gjson.JSON }

func isWriteUp(v gjson.Result) bool {
	return v.Type == gjson.String && (lines.IsProse(v.Str) || len(lines.Cell(v.Str, "", false).Steps) > 2)
}

// list reads the rows of a table, the messages of chats, or any other records.
func (j *jsonReader) list(values []gjson.Result) (*grid.Table, error) {
	const sampled = 200
	top := values[:min(len(values), sampled)]
	switch {
	case grid.All(top, gjson.Result.IsArray) && isMatrix(j.matrix(top...), j.want):
		rows := j.matrix(values...)
		if columns.HeaderEvidence(rows[0].Cells, j.want, false) < columns.Certain {
			return nil, errors.New(`the lists look like a table's rows, without the columns' names: save them with the names, as pandas does with orient="records"`)
		}
		return columns.Table(grid.RowsOf(rows), j.want, nil)
	case top[0].Get("mapping.*.children").IsArray():
		return nil, errors.New(`the file is ChatGPT's export, whose chats are trees: save each as a list of messages with "role" and "content"`)
	case slices.ContainsFunc(top, chat.IsReply):
		t := &grid.Table{Format: "a chat", At: j.at(values[0].Index)}
		var reader chat.Reader
		for _, v := range values {
			reader.Add(t, j.at(v.Index), v)
		}
		return t, nil
	case grid.All(top, func(v gjson.Result) bool { return v.Get("ts").Exists() && v.Get("type").Str == "message" }):
		return j.slack(values), nil
	}
	return j.records(nil, values)
}

// records makes a row of each value, with its key if there are keys.
func (j *jsonReader) records(keys []string, values []gjson.Result) (*grid.Table, error) {
	t := &grid.Table{At: j.at(values[0].Index)}
	for i, v := range values {
		switch t.Start(j.at(v.Index)); {
		case t.Err != nil:
			return nil, t.Err
		case v.IsObject():
			v, _ = chat.WithReply(v)
			t.SetObject("", v)
		case v.IsArray() || v.Type == gjson.String || v.Type == gjson.Null:
			t.Put(columns.JSONList, grid.Text(v))
		default:
			return nil, j.at(v.Index).Errorf("expected an object or a list of steps, but found %s", grid.Quote(v.Raw))
		}
		if keys != nil {
			t.Put(columns.JSONKey, keys[i])
		}
	}
	return t, nil
}

// slack reads a channel's messages. If it has threads, each is a write-up.
func (j *jsonReader) slack(values []gjson.Result) *grid.Table {
	t := &grid.Table{Format: "Slack's export"}
	threaded := slices.ContainsFunc(values, func(v gjson.Result) bool { return v.Get("thread_ts").Exists() })
	for _, v := range values {
		at := j.at(v.Index)
		if kind := v.Get("subtype").Str; kind != "" && !grid.Among(kind, "bot_message thread_broadcast file_share me_message") || threaded && !v.Get("thread_ts").Exists() {
			t.Note(at, "skipped a notice, or a message outside any thread (thread_ts)")
			continue
		}
		t.Say(at, cmp.Or(v.Get("user").Str, v.Get("username").Str, v.Get("bot_id").Str), v.Get("text").Str, grid.Step)
		if t.Put("ts", grid.Text(v.Get("ts"))); threaded {
			t.ID = t.Column("thread_ts", "", "")
			t.Set(t.ID, grid.Text(v.Get("thread_ts")))
		}
	}
	return t
}

// StepsIn returns an object's list of steps, or the zero value.
func StepsIn(object gjson.Result) gjson.Result {
	keys, values := grid.Items(object)
	for i, v := range values {
		if v.IsArray() && object.IsObject() && (grid.Among(grid.Key(keys[i]), columns.Lists+" step text") || chat.IsMessage(v.Get("0"))) {
			return v
		}
	}
	return gjson.Result{}
}

// wrapped returns the write-ups of {"data": [...]}, or the zero value.
func (j *jsonReader) wrapped(root gjson.Result) gjson.Result {
	keys, values := grid.Items(root)
	named, _, _ := strings.Cut(j.want.Text, ".")
	own := StepsIn(root)
	holdsWriteUps := own.Get("0").IsArray() && !chat.IsChat(own) || StepsIn(own.Get("0")).Exists() && !chat.IsMessage(own.Get("0")) && !own.Get("0.itemListElement").Exists()
	if own.Exists() && !holdsWriteUps || !own.Exists() && columns.Find(columns.Named(keys), named) != nil {
		return gjson.Result{}
	}
	tables := slices.DeleteFunc(slices.Clone(values), func(v gjson.Result) bool {
		first := v.Get("0")
		return !v.IsArray() || first.Type != gjson.JSON && (len(values) > 1 || !isWriteUp(first))
	})
	if len(tables) > 1 { // The others may describe the study.
		tables = slices.DeleteFunc(tables, func(v gjson.Result) bool {
			keys, _ := grid.Items(v.Get("0"))
			return v.Get("0").IsObject() && !StepsIn(v.Get("0")).Exists() && columns.HeaderEvidence(keys, j.want, false) < columns.Likely
		})
	}
	if _, inner := grid.Items(values[0]); len(values) == 1 && values[0].IsObject() && slices.ContainsFunc(inner, isNested) {
		return values[0]
	}
	if len(tables) != 1 {
		return gjson.Result{}
	}
	return tables[0]
}

// recipes returns schema.org's recipes and how-tos among all else that web pages describe.
func recipes(values []gjson.Result, depth int) (found []gjson.Result) {
	for _, v := range values {
		if IsA(v, "Recipe") || IsA(v, "HowTo") {
			found = append(found, v)
		} else if _, items := grid.Items(v); depth < grid.MaxDepth {
			found = append(found, recipes(items, depth+1)...)
		}
	}
	return found
}

// IsA reports whether a value has a type of schema.org. It may have several.
func IsA(v gjson.Result, name string) bool {
	return v.IsObject() && slices.ContainsFunc(v.Get(`\@type`).Array(), func(each gjson.Result) bool {
		return each.Str[strings.LastIndexAny(each.Str, ":/")+1:] == name
	})
}
