package pile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// None is the task or variant of a write-up that has none.
const None = -1

// fewestOfTask is the number of different write-ups that it takes to make a task. Fewer show nothing that is usual.
const fewestOfTask = 4

// A Sorter gives write-ups their tasks. It is not safe for concurrent use.
type Sorter struct {
	reader
	// rows and steps are the write-ups that it learned from, and rarities weigh their terms for TF-IDF.
	rows     []vector
	steps    [][][]int
	rarities []float64
	// origins are the places of the rows among the write-ups that were given.
	origins []int
	stray   *weights.Regression[match]
	loose   *weights.Regression[group]
	// tasks sum the rows, and centres their TF-IDF vectors.
	tasks, centres []*group
}

// NewSorter learns from write-ups whose tasks are known. Those of a log go by their whole steps.
func NewSorter(set *weights.Set, tasks [][]corpus.ESD, log bool) *Sorter {
	const mostOfTask = 300
	var esds []corpus.ESD
	var labels []int
	for task, own := range tasks {
		esds = append(esds, sample(own, mostOfTask)...)
		labels = append(labels, slices.Repeat([]int{task}, len(esds)-len(labels))...)
	}
	s := newSorter(set, esds, log, false)
	s.learn(numeric.Members(labels, len(tasks)))
	return s
}

// FindTasks looks for tasks in a sample of so many write-ups, and numbers them from
// 0, the largest first. It takes time and memory in the square of the sample.
func FindTasks(set *weights.Set, esds []corpus.ESD, log bool, most int) *Sorter {
	s := newSorter(set, sample(esds, most), log, !log) // Equal cases of a log all count.
	s.learn(s.refine(s.smallGroups(), fewestOfTask-1))
	var members [][]int
	for _, g := range join(s.tasks, s.sameTask(set)) {
		members = append(members, g.members)
	}
	members = s.withoutStrays(s.refine(members, fewestOfTask))
	slices.SortStableFunc(members, func(a, b []int) int { return len(b) - len(a) })
	s.learn(members)
	return s
}

// withoutStrays drops the members that are unlike the rest of their group, and any group
// that is only such leftovers. If none has much in common, they are all one.
func (s *Sorter) withoutStrays(members [][]int) (kept [][]int) {
	for _, g := range groupsOf(members, s.rows, len(s.rarities)) {
		if !s.isLoose(g) {
			// A write-up is left out of the sum, or in a small task it would match itself.
			kept = append(kept, slices.DeleteFunc(g.members, func(d int) bool {
				return g.size() > fewestOfTask && s.isStray((s.rows[d].Dot(g.sum)-1)/(g.size()-1), g)
			}))
		}
	}
	if len(kept) == 0 {
		return [][]int{slices.Concat(members...)}
	}
	return kept
}

// newSorter reads the write-ups. With distinct it leaves out copies, which would look like a task of their own.
func newSorter(set *weights.Set, esds []corpus.ESD, log, distinct bool) *Sorter {
	s := &Sorter{reader: reader{log: log, words: map[string]*word{}}}
	s.stray, s.loose = weights.Bind(set, Stray, matchFeatures), weights.Bind(set, Loose, groupFeatures)
	seen := map[string]bool{"[]": true}
	for d, esd := range esds {
		steps := s.read(esd)
		if distinct {
			key := fmt.Sprint(slices.Concat(steps...))
			if seen[key] {
				continue
			}
			seen[key] = true
		}
		s.origins = append(s.origins, d)
		s.steps, s.rows = append(s.steps, steps), append(s.rows, s.weigh(steps))
	}
	s.rarities = make([]float64, len(s.slots))
	for _, v := range s.rows {
		for _, c := range v {
			s.rarities[c.Index]++
		}
	}
	for term, uses := range s.rarities {
		s.rarities[term] = numeric.Indicator(uses > 1) * math.Log(float64(len(s.rows)+1)/uses)
	}
	return s
}

func (s *Sorter) learn(members [][]int) {
	s.tasks, s.centres = groupsOf(members, s.rows, len(s.rarities)), groupsOf(members, s.tfidfRows(), len(s.rarities))
}

func groupsOf(members [][]int, rows []vector, items int) (groups []*group) {
	for _, own := range members {
		groups = append(groups, newGroup(own, rows, items))
	}
	return groups
}

// tfidf tells best which group is nearest. It cannot tell whether groups are one
// task, since it gives no weight to what they all share.
func (s *Sorter) tfidf(v vector) (rare vector) {
	for _, c := range v {
		if c.Index < len(s.rarities) && s.rarities[c.Index] > 0 {
			rare = append(rare, numeric.Entry{Index: c.Index, Value: s.rarities[c.Index]})
		}
	}
	return rare.Normalize()
}

func (s *Sorter) tfidfRows() (rows []vector) {
	for _, v := range s.rows {
		rows = append(rows, s.tfidf(v))
	}
	return rows
}

// smallGroups clusters the rows by average linkage, into groups too small to hold a task of ten. In a
// large sample they are larger, so that there are about a hundred for [join] to compare in pairs.
func (s *Sorter) smallGroups() [][]int {
	rows, dense := s.tfidfRows(), make([]float64, len(s.rarities))
	cosines, members, largest := numeric.Square[float64](len(rows)), make([][]int, len(rows)), max(8, len(rows)/80)
	for a, v := range rows {
		members[a] = []int{a}
		v.AddTo(dense, 1)
		for b := range a {
			cosines[a][b] = rows[b].Dot(dense)
			cosines[b][a] = cosines[a][b]
		}
		v.AddTo(dense, -1)
	}
	cluster.Agglomerate(cosines, slices.Repeat([]float64{1}, len(rows)), 0, func(a, b int) bool {
		fits := len(members[a])+len(members[b]) <= largest
		if fits {
			members[a], members[b] = append(members[a], members[b]...), nil
		}
		return fits
	})
	return members
}

// refine moves each row to the nearest group, as k-means does, and dissolves the
// groups that have fewer than so many. A row does not count towards its own group.
func (s *Sorter) refine(members [][]int, fewest int) [][]int {
	const rounds = 5
	rows, labels := s.tfidfRows(), make([]int, len(s.rows))
	small := func(own []int) bool { return len(own) < fewest }
	for range rounds {
		if members = slices.DeleteFunc(members, small); len(members) < 2 {
			break
		}
		centres, was := groupsOf(members, rows, len(s.rarities)), make([]*group, len(rows))
		for _, g := range centres {
			for _, d := range g.members {
				was[d] = g
			}
		}
		for d, v := range rows {
			labels[d] = nearest(v, centres, was[d])
		}
		members = numeric.Members(labels, len(members))
	}
	if members = slices.DeleteFunc(members, small); len(members) < 2 {
		return numeric.Members(make([]int, len(rows)), 1)
	}
	return members
}

// nearest returns the centre with the highest cosine, or None if none shares a term with v.
func nearest(v vector, centres []*group, own *group) int {
	best, highest := None, 1e-9
	for k, g := range centres {
		dot, square := v.Dot(g.sum), g.square
		if g == own {
			dot, square = dot-v.SquaredLength(), square-2*dot+v.SquaredLength()
		}
		if cosine := dot / math.Sqrt(max(square, 1e-9)); cosine > highest {
			best, highest = k, cosine
		}
	}
	return best
}

// Sort returns the task of a write-up, or None.
func (s *Sorter) Sort(esd corpus.ESD) int {
	v, task := s.weigh(s.read(esd)), 0
	if len(s.tasks) != 1 {
		task = nearest(s.tfidf(v), s.centres, nil)
	}
	if task == None {
		return None
	}
	// Write-ups that share next to nothing give no ground to turn one away.
	if g := s.tasks[task]; !s.isLoose(g) && s.isStray(v.Dot(g.sum)/g.size(), g) {
		return None
	}
	return task
}

// Names gives each task the few words that most set it apart from the others.
func (s *Sorter) Names() (names []string) {
	words := 3
	if s.log {
		words = 1
	}
	for _, g := range s.tasks {
		lead, terms := make([]float64, len(g.sum)), make([]int, len(g.sum))
		for term := range terms {
			rival := 0.0
			for _, other := range s.tasks {
				if other != g {
					rival = max(rival, other.share(term))
				}
			}
			terms[term], lead[term] = term, g.share(term)-rival
		}
		slices.SortStableFunc(terms, func(a, b int) int { return cmp.Compare(lead[b], lead[a]) })
		var name []string
		for _, term := range terms[:min(words, len(terms))] {
			name = append(name, s.spelling(term))
		}
		names = append(names, strings.Join(name, " "))
	}
	return names
}

// Survey names the tasks of a pile, and returns nil for the write-ups of one task.
// Its sample is small enough to add little to any fit.
func Survey(c *corpus.Corpus, log bool) []string {
	const most = 300
	if s := FindTasks(weights.Shipped(), c.ESDs, log, most); len(s.tasks) > 1 {
		return s.Names()
	}
	return nil
}
