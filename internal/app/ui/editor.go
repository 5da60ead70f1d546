package ui

import (
	"strings"
	"unicode"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
)

// mostUndos bounds an editor's history.
const mostUndos = 100

// editorState is a text and its selection, which runs from anchor to caret. Both are offsets in bytes, and always lie
// between grapheme clusters.
type editorState struct {
	text          string
	anchor, caret int
}

// editor edits one line of text. It knows nothing of pixels.
type editor struct {
	editorState
	past, future []editorState
}

func (e *editor) selection() (from, to int) { return min(e.anchor, e.caret), max(e.anchor, e.caret) }

func (e *editor) selected() string {
	from, to := e.selection()
	return e.text[from:to]
}

func (e *editor) selectAll() { e.anchor, e.caret = 0, len(e.text) }

// moveTo places the caret, and either extends the selection to it or selects nothing.
func (e *editor) moveTo(offset int, extend bool) {
	e.caret = clusterBoundary(e.text, offset)
	if !extend {
		e.anchor = e.caret
	}
}

// click places the caret at the first click, selects a word at the second and everything at the third.
func (e *editor) click(offset, clicks int, mods input.Modifiers) {
	switch {
	case clicks == 1 || mods.Has(input.Shift):
		e.moveTo(offset, mods.Has(input.Shift))
	case clicks%2 == 0:
		e.anchor, e.caret = wordAround(e.text, offset)
	default:
		e.selectAll()
	}
}

// insert types over the selection. Control characters are left out.
func (e *editor) insert(text string) {
	printable := strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return -1
		}
		return char
	}, text)
	if printable != "" {
		from, to := e.selection()
		e.replace(from, to, printable)
	}
}

func (e *editor) deleteSelection() { e.deleteTo(e.caret) }

// deleteTo removes the selection, or if there is none, all between the caret and an offset.
func (e *editor) deleteTo(offset int) {
	from, to := e.selection()
	if from == to {
		from, to = min(e.caret, offset), max(e.caret, offset)
	}
	if from != to {
		e.replace(from, to, "")
	}
}

// replace is the one change to the text that can be undone.
func (e *editor) replace(from, to int, with string) {
	e.past = append(e.past[max(len(e.past)-mostUndos+1, 0):], e.editorState)
	e.future = nil
	e.text = e.text[:from] + with + e.text[to:]
	e.moveTo(from+len(with), false)
}

func (e *editor) undo() { e.restore(&e.past, &e.future) }
func (e *editor) redo() { e.restore(&e.future, &e.past) }

func (e *editor) restore(from, to *[]editorState) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.editorState)
		e.editorState = (*from)[last]
		*from = (*from)[:last]
	}
}

// press takes a key that moves, deletes, selects or undoes.
func (e *editor) press(key input.Keystroke) {
	shift := key.Mods.Has(input.Shift)
	byWord := key.Mods.Command()
	switch {
	case key.Label == input.KeyLeft, key.Label == input.KeyRight:
		forward := (key.Label == input.KeyRight) != draw.RightToLeft(e.text)
		e.step(forward, byWord, shift)
	case key.Label == input.KeyHome:
		e.moveTo(0, shift)
	case key.Label == input.KeyEnd:
		e.moveTo(len(e.text), shift)
	case key.Label == input.KeyBackspace:
		e.deleteTo(e.neighbour(false, byWord))
	case key.Label == input.KeyDelete:
		e.deleteTo(e.neighbour(true, byWord))
	case key.IsCommand('A'):
		e.selectAll()
	case key.IsCommand('Y'), key.IsCommand('Z') && shift:
		e.redo()
	case key.IsCommand('Z'):
		e.undo()
	}
}

// step moves the caret. A plain arrow only collapses a selection, to the end that it points at.
func (e *editor) step(forward, byWord, extend bool) {
	from, to := e.selection()
	switch {
	case from == to || extend:
		e.moveTo(e.neighbour(forward, byWord), extend)
	case forward:
		e.moveTo(to, false)
	default:
		e.moveTo(from, false)
	}
}

// neighbour is the boundary of a cluster, or the start of a word, that is next to the caret.
func (e *editor) neighbour(forward, byWord bool) int {
	step := draw.PreviousGrapheme
	if forward {
		step = draw.NextGrapheme
	}
	offset := step(e.text, e.caret)
	for byWord && !startsWord(e.text, offset) {
		offset = step(e.text, offset)
	}
	return offset
}
