package scene

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// merger is a new text, and what each of its lines has gained from an old one.
type merger struct {
	lines        []sourceLine
	lineOf       map[string]int
	above, below [][]string
	// closed has the lines that can take no more comment at their end.
	closed map[int]bool
	// loose is the comments that have yet to find a place, and last the line of the latest old key that is still there.
	loose []string
	last  int
}

// withComments is a new text with every comment of an old one, and with that one's own spelling of each value that has not
// changed. A comment stays with its key. Where the key has gone, its line is kept as a comment, so that the words still make sense.
func withComments(text, old string, moved func(place string) string) string {
	lines := linesOf([]byte(text))
	m := &merger{lines: lines, lineOf: map[string]int{}, above: make([][]string, len(lines)), below: make([][]string, len(lines)), closed: map[int]bool{}, last: -1}
	for place, offset := range keyOffsets([]byte(text)) {
		m.lineOf[place] = indexAt(lines, offset)
	}
	m.takeFrom(linesOf([]byte(old)), moved)
	return m.text()
}

func (m *merger) takeFrom(old []sourceLine, moved func(place string) string) {
	for i := 0; i < len(old); i++ {
		line, next := old[i], old[min(i+1, len(old)-1)]
		at, kept := m.lineOf[moved(line.place)]
		switch {
		case kept && line.value != "" && line.value == m.lines[at].value && m.lines[at].place == moved(line.place):
			var spelt []string
			for _, own := range old[i : i+line.lines] {
				spelt = append(spelt, own.whole)
			}
			m.lines[at].whole, m.closed[at], i = strings.Join(spelt, "\n"), true, i+line.lines-1
			m.placeAbove(at)
		case kept:
			m.remark(at, line)
			m.placeAbove(at)
		case line.code != "" && (line.comment != "" || line.place != "" && (len(m.loose) > 0 || next.code == "" && next.comment != "")):
			if m.loose = append(m.loose, "# "+strings.TrimSpace(line.whole)); next.code != "" || next.blank() {
				m.placeBelow()
			}
		case line.comment != "":
			// Comments that hang from a key, with a gap after them, are about what came before.
			m.loose = append(m.loose, line.comment)
			if first := i - len(m.loose); first >= 0 && old[first].code != "" && (next.blank() || i == len(old)-1) {
				m.placeBelow()
			}
		case line.blank() && len(m.loose) > 0 && m.loose[len(m.loose)-1] != "":
			m.loose = append(m.loose, "")
		}
	}
}

// remark puts an old line's comment at the end of a new line, or above it if that has one already.
func (m *merger) remark(at int, old sourceLine) {
	if line := &m.lines[at]; old.comment != "" && !m.closed[at] {
		line.whole, m.closed[at] = line.whole+" "+old.comment, true
	} else if old.comment != "" {
		m.loose = append(m.loose, "# "+strings.TrimSpace(old.whole))
	}
}

func (m *merger) placeAbove(at int) {
	m.above[at], m.loose, m.last = append(m.above[at], m.loose...), nil, at
}

func (m *merger) placeBelow() {
	if m.last >= 0 {
		m.below[m.last], m.loose = append(m.below[m.last], m.loose...), nil
	}
}

func (m *merger) text() string {
	var all []string
	for i, line := range m.lines {
		all = append(append(append(all, m.above[i]...), line.whole), m.below[i]...)
	}
	return strings.TrimSpace(strings.Join(all, "\n")) + "\n\n" + strings.Join(m.loose, "\n")
}

// movedEntries translates an earlier text's places, since its paths and stops may have been removed or put in another order.
func movedEntries(old, s Scene) func(place string) string {
	moves := map[string]string{}
	follow := func(key string, before, now int, same func(before, now int) bool) {
		taken, lost := map[int]bool{}, []int(nil)
		for i := range before {
			j := 0
			for j < now && (taken[j] || !same(i, j)) {
				j++
			}
			if moves[Item(key, i)], taken[j] = Item(key, j), true; j == now {
				lost = append(lost, i)
			}
		}
		for _, i := range lost {
			if now >= before && !taken[i] { // it has been edited where it stands
				moves[Item(key, i)] = Item(key, i)
			}
		}
	}
	follow("path", len(old.Paths), len(s.Paths), func(i, j int) bool {
		was, is := old.Paths[i], s.Paths[j]
		return slices.Equal(was.Start, is.Start) && maps.Equal(was.Set, is.Set) && (strings.EqualFold(was.Optimizer, is.Optimizer) || was.Optimizer == AllOptimizers)
	})
	follow("tour", len(old.Tour), len(s.Tour), func(i, j int) bool {
		was, is := old.Tour[i], s.Tour[j]
		return was.Caption == is.Caption && (was.Caption != "" || reflect.DeepEqual(was.Azimuth, is.Azimuth))
	})
	return func(place string) string {
		entry, _, _ := strings.Cut(place, ".")
		return cmp.Or(moves[entry], entry) + place[len(entry):]
	}
}
