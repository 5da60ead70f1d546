package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/app/input"
)

// marked is an editor's text with ‸ at its caret, and ⌖ at the other end of any selection.
func marked(e *editor) string {
	from, to := e.selection()
	switch from {
	case to:
		return e.text[:from] + "‸" + e.text[to:]
	case e.caret:
		return e.text[:from] + "‸" + e.selected() + "⌖" + e.text[to:]
	}
	return e.text[:from] + "⌖" + e.selected() + "‸" + e.text[to:]
}

func unmarked(text string) *editor {
	e := &editor{}
	e.text = strings.NewReplacer("‸", "", "⌖", "").Replace(text)
	e.caret = strings.Index(strings.ReplaceAll(text, "⌖", ""), "‸")
	e.anchor = strings.Index(strings.ReplaceAll(text, "‸", ""), "⌖")
	if e.anchor < 0 {
		e.anchor = e.caret
	}
	return e
}

func stroke(key input.Key, mods input.Modifiers) input.Keystroke {
	return input.Keystroke{Label: key, Mods: mods}
}

// Each of these is one grapheme cluster of several code points.
const (
	accented = "e\u0301"
	family   = "👨\u200d👩\u200d👧"
	flag     = "🇫🇷"
	syllable = "कि"
)

func TestWhatEachKeyDoes(t *testing.T) {
	const ctrl, shift = input.Control, input.Shift
	for _, c := range []struct {
		before string
		key    input.Key
		mods   input.Modifiers
		after  string
	}{
		{"‸ab", input.KeyLeft, 0, "‸ab"},
		{"ab‸", input.KeyRight, 0, "ab‸"},
		{"a‸b", input.KeyRight, shift, "a⌖b‸"},
		{"a⌖bc‸d", input.KeyLeft, 0, "a‸bcd"},
		{"a‸bc⌖d", input.KeyRight, 0, "abc‸d"},
		{"a⌖bc‸d", input.KeyHome, shift, "‸a⌖bcd"},
		{"a⌖bc‸d", input.KeyEnd, 0, "abcd‸"},
		{"a‸b", 'A', ctrl, "⌖ab‸"},
		{"a‸b", 'A', input.AltGr, "a‸b"},
		{"‸ab", input.KeyBackspace, 0, "‸ab"},
		{"a⌖bc‸d", input.KeyDelete, ctrl, "a‸d"},

		{"‸one  two", input.KeyRight, ctrl, "one  ‸two"},
		{"‸sin(x)", input.KeyRight, ctrl, "sin‸(x)"},
		{"sin‸(x)", input.KeyRight, input.Super | shift, "sin⌖(‸x)"},
		{" one  ‸two", input.KeyLeft, ctrl, " ‸one  two"},
		{" ‸one", input.KeyLeft, ctrl, "‸ one"},
		{"a + 1e-3‸", input.KeyBackspace, ctrl, "a + ‸"},
		{"‸one two", input.KeyDelete, ctrl, "‸two"},

		{"caf" + accented + "‸", input.KeyBackspace, 0, "caf‸"},
		{"‸" + family + "!", input.KeyDelete, 0, "‸!"},
		{flag + flag + "‸", input.KeyLeft, 0, flag + "‸" + flag},
		{"‸" + syllable + syllable, input.KeyRight, 0, syllable + "‸" + syllable},

		// The arrows keep their direction on screen, and Backspace takes what was typed last.
		{"‸אב", input.KeyLeft, 0, "א‸ב"},
		{"سلام‸", input.KeyRight, shift, "سلا‸م⌖"},
		// A line that is mostly in one direction is drawn in that, whatever its first letter.
		{"a אב‸ג", input.KeyLeft, 0, "a אבג‸"},
		{"א ab‸c", input.KeyRight, 0, "א abc‸"},
		{"אב‸", input.KeyBackspace, 0, "א‸"},
	} {
		e := unmarked(c.before)
		e.press(stroke(c.key, c.mods))
		if got := marked(e); got != c.after {
			t.Errorf("%q with key %x and modifiers %04b is %q, want %q", c.before, c.key, c.mods, got, c.after)
		}
	}
}

func TestWhatADoubleClickSelects(t *testing.T) {
	for text, want := range map[string]string{
		"one t‸wo": "two", "one ‸two": "two", "one‸ two": "one", "one two‸": "two",
		"sin(x‸)": "x", "a ‸  b": "   ", "‸": "",
	} {
		e := unmarked(text)
		e.click(e.caret, 2, 0)
		if got := e.selected(); got != want {
			t.Errorf("in %q it selects %q, want %q", text, got, want)
		}
	}
}

func TestTheCaretLeavesAClusterThatAnEditHasJoined(t *testing.T) {
	e := unmarked("‸\u0301x")
	e.insert("e")
	if got := marked(e); got != accented+"‸x" {
		t.Errorf("it is %q", got)
	}
}

// clusters is a model of the editor that holds whole clusters, and so needs no rules for finding them.
type clusters struct {
	all           []string
	anchor, caret int
}

func (m clusters) state() editorState {
	offset := func(index int) int { return len(strings.Join(m.all[:index], "")) }
	return editorState{text: strings.Join(m.all, ""), anchor: offset(m.anchor), caret: offset(m.caret)}
}

func (m clusters) moved(to int, extend bool) clusters {
	m.caret = min(max(to, 0), len(m.all))
	if !extend {
		m.anchor = m.caret
	}
	return m
}

func (m clusters) replaced(with ...string) clusters {
	from, to := min(m.anchor, m.caret), max(m.anchor, m.caret)
	m.all = slices.Concat(m.all[:from], with, m.all[to:])
	return m.moved(from+len(with), false)
}

// randomEdit does one thing to an editor, and returns what should come of it.
func randomEdit(random *rand.Rand, e *editor, m clusters) clusters {
	alphabet := []string{"a", "θ", " ", "(", "語", accented, family, flag, syllable}
	side := random.IntN(2)
	by := 2*side - 1
	arrow := []input.Key{input.KeyLeft, input.KeyRight}[side]
	switch random.IntN(7) {
	case 0:
		e.press(stroke(arrow, input.Shift))
		return m.moved(m.caret+by, true)
	case 1:
		e.press(stroke(arrow, 0))
		if m.anchor == m.caret {
			return m.moved(m.caret+by, false)
		}
		return m.moved(by*max(by*m.anchor, by*m.caret), false)
	case 2:
		e.press(stroke([]input.Key{input.KeyHome, input.KeyEnd}[side], 0))
		return m.moved(side*len(m.all), false)
	case 3:
		e.press(stroke([]input.Key{input.KeyBackspace, input.KeyDelete}[side], 0))
		if m.anchor == m.caret {
			m = m.moved(m.caret+by, true)
		}
		return m.replaced()
	}
	typed := alphabet[random.IntN(len(alphabet))]
	e.insert(typed)
	return m.replaced(typed)
}

func TestRandomEditsMatchAModelAndCanAllBeUndoneAndRedone(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 17))
		e, model := &editor{}, clusters{}
		for range mostUndos {
			before := marked(e)
			model = randomEdit(random, e, model)
			if e.editorState != model.state() {
				t.Fatalf("seed %d: %q became %q, want %+v", seed, before, marked(e), model.state())
			}
		}
		for range mostUndos {
			e.press(stroke('Z', input.Control))
		}
		undone := e.text
		for range mostUndos {
			e.press(stroke('Z', input.Control|input.Shift))
		}
		if undone != "" || e.editorState != model.state() {
			t.Fatalf("seed %d: undoing leaves %q, and redoing %q, want %+v", seed, undone, marked(e), model.state())
		}
	}
}

func TestAnEditEndsWhatCouldBeRedoneAndTheHistoryIsBounded(t *testing.T) {
	e := &editor{}
	for range 3 * mostUndos {
		e.insert("a")
	}
	for range 3 * mostUndos {
		e.undo()
	}
	e.insert("b")
	e.press(stroke('Y', input.Control))
	if want := strings.Repeat("a", 2*mostUndos) + "b"; e.text != want {
		t.Errorf("it holds %q", e.text)
	}
}
