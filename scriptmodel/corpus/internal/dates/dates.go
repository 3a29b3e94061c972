// Package dates reads a column of times as logs and spreadsheets spell them.
package dates

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// An Order says how to read 01/02/2024.
type Order int

// The orders of day and month.
const (
	DayFirst Order = iota
	MonthFirst
)

// shape splits a cell into its date, hour, minute, second, fraction, am or pm,
// and zone. The date may be missing.
var shape = grid.Pattern(`^(?:(.{4,}?[\d日]\.?)(?:[t:_]|,? (?:at |- )?))??(\d\d?)[:.h](\d\d)(?:[:.](\d\d)(?:[.,:](\d{1,9}))?)? ?([ap]\.?m\.?)? ?([\pL(\[].*|[+-]\d.*)?$`)

var (
	field  = grid.Pattern(`\d+(?:st|nd|rd|th)?|\pL+`)
	offset = grid.Pattern(`^(?:z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?:\s*\(.*\)|\[.*\]| [a-z]+)?$`)
)

// longest is more bytes than any time takes, and spares the patterns prose.
const longest = 80

// layouts are tried before the patterns, which are many times slower.
var layouts = sync.OnceValue(func() (byOrder [2][]string) {
	common := []string{
		time.RFC3339, time.DateTime, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateOnly,
		"2006/01/02 15:04:05", "2.1.2006 15:04:05", "2.1.2006 15:04", time.UnixDate, time.RubyDate, time.ANSIC,
		"20060102T150405", "20060102T150405Z0700", "20060102 15:04:05", "2006-01-02-15.04.05", "2006-01-02_15-04-05",
	}
	for order, days := range [][]string{DayFirst: {"2/1/2006", "2-1-2006"}, MonthFirst: {"1/2/2006", "1-2-2006"}} {
		byOrder[order] = slices.Clone(common)
		for _, day := range days {
			byOrder[order] = append(byOrder[order], day+" 15:04:05", day+" 15:04", day+" 3:04:05 PM")
		}
	}
	return byOrder
})

// A Parser reads a column's cells, trying first the layout that fitted the last.
type Parser struct {
	// Order matters only to a date such as 01/02/2024, in which the year comes
	// last and the month has no name.
	Order Order
	last  int
}

// IsTime reports whether a cell is a time in either order.
func IsTime(cell string) bool {
	_, dayFirst := (&Parser{Order: DayFirst}).Parse(cell)
	_, monthFirst := (&Parser{Order: MonthFirst}).Parse(cell)
	return dayFirst || monthFirst
}

// Parse reads a date, a time of day, or both. Without a zone it is in UTC, and
// without a date it is in the year 0.
func (p *Parser) Parse(cell string) (time.Time, bool) {
	if len(cell) > longest || !strings.ContainsAny(cell, "0123456789") {
		return time.Time{}, false
	}
	all := layouts()[p.Order]
	for i := range all {
		if t, err := time.Parse(all[(p.last+i)%len(all)], cell); err == nil {
			p.last = (p.last + i) % len(all)
			return fixed(t), true
		}
	}
	cell = strings.ToLower(strings.Join(strings.Fields(cell), " "))
	parts := shape().FindStringSubmatch(cell)
	if parts == nil || parts[1] == "" && !strings.Contains(cell, ":") { // 15.03.24 is a date.
		parts = []string{1: cell, 7: ""}
	}
	year, month, day, ok := 0, 1, 1, true
	if parts[1] != "" {
		year, month, day, ok = date(parts[1], p.Order)
	}
	hour, minute, second := number(parts[2]), number(parts[3]), number(parts[4])
	if parts[6] != "" {
		if ok, hour = ok && hour <= 12, hour%12; parts[6][0] == 'p' {
			hour += 12
		}
	}
	seconds, known := zone(parts[7])
	t := time.Date(year, time.Month(month), day, hour, minute, second, number((parts[5] + "000000000")[:9]), time.FixedZone("", seconds))
	return fixed(t), ok && known && int(t.Month()) == month && t.Day() == day && t.Hour() == hour && t.Minute() == minute
}

// fixed keeps a time's offset, but nothing of this computer's own zone.
func fixed(t time.Time) time.Time {
	if _, seconds := t.Zone(); seconds != 0 {
		return t.In(time.FixedZone("", seconds))
	}
	return t.UTC()
}

// HasDate is false for a time of day, and for a day without its year.
func HasDate(t time.Time) bool { return t.Year() > 0 }

func number(digits string) int {
	n, _ := strconv.Atoi(strings.TrimRight(digits, "stndrh")) // A missing part is 0.
	return n
}

func date(text string, order Order) (year, month, day int, ok bool) {
	var numbers []string
	for _, f := range field().FindAllString(text, -1) {
		switch named := nameNumber(f, months); {
		case f[0] <= '9':
			numbers = append(numbers, f)
		case named > 0:
			month = named
		case nameNumber(f, weekdays) == 0 && !strings.Contains("年月日", f) && f != "de":
			return 0, 0, 0, false
		}
	}
	var y string
	switch isYear := func(f string) bool { return len(f) == 4 && f[3] <= '9' }; {
	case month > 0 && len(numbers) == 2 && isYear(numbers[0]):
		y, day = numbers[0], number(numbers[1])
	case month > 0 && len(numbers) == 2:
		y, day = numbers[1], number(numbers[0])
	case month > 0 && len(numbers) == 1 && !isYear(numbers[0]): // A spreadsheet shows 8-Mar.
		return 0, month, number(numbers[0]), true
	case month > 0 || len(numbers) != 3:
		return 0, 0, 0, false
	case isYear(numbers[0]):
		y, month, day = numbers[0], number(numbers[1]), number(numbers[2])
	case order == DayFirst || strings.Contains(text, "."): // Those who write stops put the day first.
		y, month, day = numbers[2], number(numbers[1]), number(numbers[0])
	default:
		y, month, day = numbers[2], number(numbers[0]), number(numbers[1])
	}
	if year = number(y); len(y) == 2 {
		year = 1969 + (year+31)%100 // As POSIX has it.
	}
	return year, month, day, len(y) == 2 || len(y) == 4 && year > 0
}

// Months have their names in English, German, French, Spanish, Italian, Portuguese and Dutch.
const (
	months = `january januar janvier enero gennaio janeiro januari
		february februar février febrero febbraio fevereiro februari
		march märz mrz mars marzo março maart mrt
		april avril abril aprile
		may mai mayo maggio maio mei
		june juni juin junio giugno junho
		july juli juillet julio luglio julho
		august août agosto augustus
		september septembre septiembre settembre setembro
		october oktober octobre octubre ottobre outubro
		november novembre noviembre novembro
		december dezember décembre diciembre dicembre dezembro`
	weekdays = "monday tuesday wednesday thursday friday saturday sunday"
)

// nameNumber returns the line of names, from 1, that has a name or its abbreviation.
func nameNumber(name, names string) int {
	const shortest = 3 // "ma" is both March and May.
	before, _, found := strings.Cut(" "+strings.ReplaceAll(names, "\t", " "), " "+name)
	if !found || len(name) < shortest {
		return 0
	}
	return 1 + strings.Count(before, "\n")
}

// zone returns the seconds east of UTC. It knows the abbreviations of Europe and
// North America; others, such as IST, stand for several zones.
func zone(text string) (seconds int, ok bool) {
	if parts := offset().FindStringSubmatch(text); parts != nil {
		hours, minutes := number(parts[2]), number(parts[3])
		if seconds = hours*3600 + minutes*60; parts[1] == "-" {
			seconds = -seconds
		}
		return seconds, hours < 24 && minutes < 60
	}
	hours, ok := map[string]int{
		"wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3,
		"edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8,
	}[text]
	return hours * 3600, ok
}

// Count reads a time that is a number, such as 20240301. From 1973 on, its size tells whether it
// counts seconds since 1970, or milli-, micro- or nanoseconds. A smaller number
// has no known unit: it gives a time without a date that is good for ordering.
func Count(cell string) (time.Time, bool) {
	const compact = "20060102150405"
	const firstYear, endYear = 1970, 2100 // Outside these, the digits are more likely a count.
	if n := len(cell); n == len("20060102") || n == len("200601021504") || n == len(compact) {
		if t, err := time.Parse(compact[:n], cell); err == nil && t.Year() >= firstYear && t.Year() < endYear {
			return t, true
		}
	}
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(x >= 0 && x < 4e18) {
		return time.Time{}, false
	}
	if x < 1e8 {
		return time.Date(-9, 1, 1, 0, 0, 0, int(x*1e9), time.UTC), true
	}
	for x >= 1e11 {
		x /= 1000
	}
	return time.UnixMicro(int64(x*1e6 + 0.5)).UTC(), true
}

// Serial reads the number of days that a spreadsheet shows as a date from 1980 to 2079.
func Serial(cell string) (time.Time, bool) {
	const first, last, unixEpoch = 29_221, 65_746, 25_569
	days, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(days >= first && days < last) {
		return time.Time{}, false
	}
	return time.UnixMilli(int64((days-unixEpoch)*24*60*60*1000 + 0.5)).UTC(), true
}
