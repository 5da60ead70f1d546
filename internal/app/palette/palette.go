// Package palette is the searchable list of all commands. It is made from the table of commands.
package palette

import (
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/input"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// searchField is the name of the palette's text box.
const searchField = "search"

// Palette lies over the window for as long as its text box has the keyboard.
type Palette struct {
	UI       *ui.UI
	Commands *command.Table
	Notices  *notice.Board

	// all has the entries as they were when the palette opened, and found those that match the search.
	all, found []entry
	rows       ui.List
	// card is where it was last drawn, and page how many rows that had room for.
	card draw.Rect
	page int
}

// entry is a command with what its row shows.
type entry struct {
	command.Command
	section string
	inputs  []string
}

// IsOpen reports whether the palette is on show.
func (p *Palette) IsOpen() bool {
	name, _, _ := p.UI.Editing()
	return name == searchField
}

// Toggle opens the palette on all commands, or closes it.
func (p *Palette) Toggle() {
	if p.IsOpen() {
		p.Close()
		return
	}
	p.UI.CloseMenu()
	p.UI.Edit(searchField, "")
	p.all = entriesOf(p.Commands)
	if p.UI.Touch {
		p.all = forTouch(p.all)
	}
	p.search("")
}

// Close closes the palette if it is open.
func (p *Palette) Close() {
	if p.IsOpen() {
		p.UI.Cancel()
	}
}

func entriesOf(table *command.Table) (entries []entry) {
	layout := table.Keymap()
	for _, section := range table.Sections() {
		commands := section.Commands
		if section.Changing != nil {
			commands = slices.Concat(commands, section.Changing())
		}
		for _, c := range commands {
			entries = append(entries, entry{Command: c, section: section.Heading, inputs: c.Inputs(layout)})
		}
	}
	return entries
}

// forTouch names a finger's gestures and no keys, and leaves out what a finger cannot do.
func forTouch(all []entry) (entries []entry) {
	for _, e := range all {
		e.inputs = nil
		if e.Touch != "" {
			e.inputs = []string{e.Touch}
		}
		if e.Run != nil || e.inputs != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func (p *Palette) search(query string) {
	if query == "?" { // the key that opens the palette closes it too
		p.Close()
		return
	}
	p.found = matching(p.all, query)
	p.rows.MoveTo(0)
}

// choose closes the palette and runs a command, or says how to do it by hand. One that cannot act is not chosen.
func (p *Palette) choose(e entry) {
	if e.WhyNot() != "" {
		return
	}
	p.Close()
	if e.Run == nil {
		p.Notices.Show(e.Title + ": " + e.inputs[0])
		return
	}
	e.Run()
}

// TakeKey takes the keys that move the cursor or choose a row. All others are for the text box.
func (p *Palette) TakeKey(stroke input.Keystroke) (taken bool) {
	if !p.IsOpen() {
		return false
	}
	count, cursor := len(p.found), p.rows.Cursor()
	switch stroke.Label {
	case input.KeyUp:
		p.rows.Step(-1, count)
	case input.KeyDown, input.KeyTab:
		p.rows.Step(1, count)
	case input.KeyPageUp:
		p.rows.MoveTo(max(cursor-p.page, 0))
	case input.KeyPageDown:
		p.rows.MoveTo(max(min(cursor+p.page, count-1), 0))
	case input.KeyEnter, input.KeyKeypadEnter:
		if count > 0 {
			p.choose(p.found[cursor])
		}
	default:
		return false
	}
	p.UI.Invalidate()
	return true
}

// TakeClick takes a press outside the palette, which closes it and does no more.
func (p *Palette) TakeClick(event input.Event) (taken bool) {
	button, isButton := event.(input.PointerButton)
	if !isButton || button.Action != input.Press || !p.IsOpen() || p.card.Contains(p.UI.Pointer()) {
		return false
	}
	p.Close()
	return true
}
