// Package settings makes controls and commands from the rows of [scene.Settings].
package settings

import (
	"cmp"
	"slices"
	"strings"

	"errorscape/internal/app/command"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/input"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// Settings changes the open document's settings.
type Settings struct {
	UI      *ui.UI
	Editor  *editor.Editor
	Figure  *live.Figure
	Notices *notice.Board
	// Rows is the table of settings.
	Rows []scene.Setting
}

func keysOf(row scene.Setting) []command.Key {
	if row.Shortcut.Key == 0 {
		return nil
	}
	return []command.Key{command.Plain(input.Key(row.Shortcut.Key))}
}

// HeightScale returns the document's scale of heights, or the one that was chosen for it.
func (s *Settings) HeightScale() string {
	return cmp.Or(s.Editor.Scene().Surface.Z.Scale, s.Figure.Plot.Scene.Surface.Z.Scale)
}

// inEffect returns the document's scene with the choices that it leaves to the plot filled in.
func (s *Settings) inEffect() scene.Scene {
	resolved := s.Editor.Scene().Scene
	resolved.Surface.Z.Scale = s.HeightScale()
	resolved.Surface.Aspect = cmp.Or(resolved.Surface.Aspect, scene.AspectAuto)
	return resolved
}

// refusal returns why a scene cannot have a setting, or "" if it can.
func refusal(row scene.Setting, s loaded.Scene) string {
	switch {
	case row.Requires(scene.NeedSurface) && s.Curved():
		return "That is for a surface, and this plot is a curve"
	case row.Requires(scene.NeedSection) && s.Surface.OneVariable():
		return "This is a curve already"
	case row.Requires(scene.NeedColourMap) && s.Picture.Theme == scene.ThemePrint:
		return "The print theme has no colours"
	case row.Requires(scene.NeedBall):
		return s.Traits().NoArrows
	}
	if row.Requires(scene.NeedPenalty) && !s.HeightIsPenalised() {
		return "The height has no penalty"
	}
	return ""
}

func (s *Settings) isOn(row scene.Setting) bool {
	return row.On(s.inEffect()) && refusal(row, s.Editor.Scene()) == ""
}

func (s *Settings) advance(row scene.Setting) { s.set(row, row.Next(s.inEffect())) }

// set changes a way of looking at once. Any other setting is an edit, which can be undone.
func (s *Settings) set(row scene.Setting, value string) {
	changed := s.Editor.Scene()
	if why := refusal(row, changed); why != "" {
		s.Notices.Show(why)
		return
	}
	err := row.Set(&changed.Scene, value)
	if err == nil && row.IsView() {
		s.Editor.Document().Scene = changed
		return
	}
	s.Editor.Apply(changed, err)
}

// Enter gives a setting of the picture's page, which is named by its flag, a typed value, or says why it cannot.
func (s *Settings) Enter(flag, text string) (accepted bool) {
	row := s.Rows[slices.IndexFunc(s.Rows, func(row scene.Setting) bool { return row.Flag == flag })]
	text, trial := strings.TrimSpace(text), s.Editor.Scene()
	err := row.Set(&trial.Scene, text)
	if err = cmp.Or(err, trial.Picture.CheckPage()); err != nil {
		s.Notices.Show(flag + ": " + err.Error())
		return false
	}
	s.set(row, text)
	return true
}

// OnPage lists the settings that have a control on a page of the drawer, from left to right.
func (s *Settings) OnPage(page scene.Page) (rows []scene.Setting) {
	for _, row := range s.Rows {
		if row.Control.Page == page {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b scene.Setting) int { return cmp.Compare(a.Control.Rank, b.Control.Rank) })
	return rows
}

// LeftOut reports whether a setting has no control, because it makes no sense for a formula in one variable.
func (s *Settings) LeftOut(row scene.Setting) bool {
	return s.Editor.Scene().Surface.OneVariable() && refusal(row, s.Editor.Scene()) != ""
}

// Draw cuts a setting's control off the left of a strip. The control is named after the setting's flag.
func (s *Settings) Draw(w *ui.Widgets, strip *draw.Rect, row scene.Setting) {
	control, now := row.Control, s.inEffect()
	if s.LeftOut(row) {
		return
	}
	tip := command.Tip(control.Tip, keysOf(row))
	switch control.Widget {
	case scene.Toggle:
		w.Choice(row.Flag, strip, control.Label, tip, s.isOn(row), func() { s.advance(row) })
	case scene.Menu:
		room := strip.CutLeft(78 * w.Unit)
		w.Chooser(row.Flag, room, row.Get(now), nil, tip, func() { s.openMenu(row, room) })
	case scene.Buttons:
		w.Labelled(strip, control.Label)
		for _, option := range control.Options {
			name, on := row.Flag+"/"+option.Value, row.Get(now) == option.Value
			w.Choice(name, strip, option.Label, option.Tip, on, func() { s.set(row, option.Value) })
		}
	}
}

func (s *Settings) openMenu(row scene.Setting, over draw.Rect) {
	choices := row.Choices()
	s.UI.OpenMenu(ui.Menu{
		Width: 150, Count: len(choices), Chosen: slices.Index(choices, row.Get(s.inEffect())),
		Row:    func(i int) (notation.Node, string) { return notation.Word(choices[i]), "" },
		Choose: func(i int) { s.set(row, choices[i]) },
	}, over)
}
