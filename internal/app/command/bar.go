package command

import (
	"slices"

	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// Bar is some commands for a strip that may be too short for them. Those that have no room go into a menu.
type Bar struct {
	// Name is that of the menu's button.
	Name string
	// Buttons has the most needed first. Others are only ever in the menu.
	Buttons, Others []string
	// Spare is the width that has to be left of the strip.
	Spare float32
}

// DrawBar cuts a bar off the right of a strip. A command that is on keeps its button, so that it can be turned off.
func (t *Table) DrawBar(w *ui.Widgets, strip *draw.Rect, bar Bar) {
	room := strip.W() - bar.Spare
	shown := t.fitting(w, bar.Buttons, room)
	if len(shown) < len(bar.Buttons) || len(bar.Others) > 0 {
		shown = t.fitting(w, bar.Buttons, room-w.Side())
		hasButton := func(name string) bool { return slices.Contains(shown, name) }
		rest := slices.DeleteFunc(slices.Concat(bar.Buttons, bar.Others), hasButton)
		place := strip.CutRight(w.Side())
		w.Button(bar.Name, place, ui.MoreIcon, "More", false, func() { w.OpenMenu(t.menu(rest), place) })
	}
	slices.Reverse(shown)
	t.DrawRight(w, strip, shown...)
}

// fitting returns those of some commands whose buttons have room in a width, in their order.
func (t *Table) fitting(w *ui.Widgets, names []string, room float32) []string {
	isOff := func(name string) bool { return !t.byName[name].IsOn() }
	byNeed := slices.Concat(slices.DeleteFunc(slices.Clone(names), isOff), names)
	fits := map[string]bool{}
	for _, name := range byNeed {
		if fits[name] {
			continue
		}
		room -= t.byName[name].Button().width(w)
		fits[name] = room >= 0
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !fits[name] })
}

// menu lists those of some commands that can act.
func (t *Table) menu(names []string) ui.Menu {
	const width = 330
	var rows []Command
	for _, name := range names {
		if c := t.byName[name]; c.Run != nil && c.WhyNot() == "" {
			rows = append(rows, c)
		}
	}
	return ui.Menu{
		Width: width, Count: len(rows), Chosen: -1, Plain: true,
		Row:    func(i int) (notation.Node, string) { return notation.Word(rows[i].Title), "" },
		Choose: func(i int) { rows[i].Run() },
	}
}
