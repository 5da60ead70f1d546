package tomltext

import "strings"

// withComments returns a new text with every comment of an old one, and with that one's spelling of each value that
// has not changed. A comment stays with its key. Where the key has gone, its line is kept as a comment, so that the
// words still make sense.
func withComments(text, old string, moves Moves) string {
	m := &merger{indexOf: map[string]int{}, moves: moves, last: -1}
	lines := linesOf([]byte(text))
	for _, l := range lines {
		m.lines = append(m.lines, mergedLine{line: l})
	}
	for place, offset := range PlacesIn([]byte(text)) {
		m.indexOf[place] = indexAt(lines, offset)
	}
	oldLines := linesOf([]byte(old))
	for i := 0; i < len(oldLines); {
		i += m.take(oldLines, i)
	}
	return m.text()
}

// merger carries the comments of an old text over to a new one.
type merger struct {
	lines   []mergedLine
	indexOf map[string]int
	moves   Moves
	// loose holds the comments that have yet to find a line.
	loose []string
	// last is the index of the line that has the latest old key, or −1.
	last int
}

// mergedLine is a line of the new text, with the comments that it has gained.
type mergedLine struct {
	line
	above, below []string
	// closed says that it can take no more comment at its end.
	closed bool
}

// take deals with the old line at an index, and returns how many lines that has used.
func (m *merger) take(old []line, i int) int {
	l := old[i]
	place := m.moves.of(l.place)
	at, kept := m.indexOf[place]
	if !kept {
		m.takeOrphan(old, i)
		return 1
	}
	used := 1
	target := &m.lines[at]
	switch {
	case l.value != "" && l.value == target.value && target.place == place:
		used = l.span
		target.whole = joined(old[i : i+used])
		target.closed = true
	case l.comment != "" && !target.closed:
		target.whole += " " + l.comment
		target.closed = true
	case l.comment != "":
		m.loose = append(m.loose, commentedOut(l))
	}
	target.above = append(target.above, m.loose...)
	m.loose = nil
	m.last = at
	return used
}

// takeOrphan deals with an old line that has no key, or whose key has gone.
func (m *merger) takeOrphan(old []line, i int) {
	l := old[i]
	next := old[min(i+1, len(old)-1)]
	hasCommentNearby := len(m.loose) > 0 || next.isComment()
	switch {
	case l.code != "" && (l.comment != "" || l.place != "" && hasCommentNearby):
		m.loose = append(m.loose, commentedOut(l))
		if !next.isComment() {
			m.placeBelow()
		}
	case l.comment != "":
		m.loose = append(m.loose, l.comment)
		// Comments that hang from a key, with a gap after them, are about what came before.
		before := i - len(m.loose)
		if before >= 0 && old[before].code != "" && (next.isBlank() || i == len(old)-1) {
			m.placeBelow()
		}
	case l.isBlank() && len(m.loose) > 0 && m.loose[len(m.loose)-1] != "":
		m.loose = append(m.loose, "")
	}
}

func (m *merger) placeBelow() {
	if m.last >= 0 {
		m.lines[m.last].below = append(m.lines[m.last].below, m.loose...)
		m.loose = nil
	}
}

func (m *merger) text() string {
	var all []string
	for _, l := range m.lines {
		all = append(all, l.above...)
		all = append(all, l.whole)
		all = append(all, l.below...)
	}
	return strings.TrimSpace(strings.Join(all, "\n")) + "\n\n" + strings.Join(m.loose, "\n")
}

func commentedOut(l line) string { return "# " + strings.TrimSpace(l.whole) }

func joined(lines []line) string {
	var wholes []string
	for _, l := range lines {
		wholes = append(wholes, l.whole)
	}
	return strings.Join(wholes, "\n")
}
