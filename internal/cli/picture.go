package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/figure"
	"errorscape/internal/scene"
	"errorscape/internal/theme"
)

func (o *options) addCameraFlags(f flags) {
	f.add("view", "top|AZ,EL", "", "the contour map from the top, or an azimuth and an elevation in degrees", o.setView)
	f.add("look-at", "X,Y", "", "the point of the surface in the middle of the plot", func(text string) error {
		target, err := numbers(text, ",", max(strings.Count(text, ",")+1, 2), "X,Y, such as 0,0")
		o.edit(func(s *scene.Scene) { s.Camera.Target, s.Camera.Shift = target, nil })
		return cmp.Or(err, scene.CheckTarget(target))
	})
	f.add("zoom", "FACTOR", "", "how much larger than in the whole plot things are", o.setNumber(scene.CheckFactor, func(s *scene.Scene, v float64) { s.Camera.Zoom = v }))
	f.add("lens", "FACTOR", "", "a longer lens flattens the perspective, and a shorter one deepens it", o.setNumber(scene.CheckFactor, func(s *scene.Scene, v float64) { s.Camera.Lens = v }))
	f.add("stop", "N", "", "the view of this stop of the tour", func(text string) (err error) {
		o.stop, err = wholeNumber(text, 1, scene.MaxSteps)
		return err
	})
}

func (o *options) addMomentFlags(f flags) {
	f.add("step", "N", "", "show the paths as they are after this step", o.setNumber(func(float64) error { return nil }, func(s *scene.Scene, v float64) { s.Picture.Step = &v }))
	f.add("path", "N", "", "the path that the panel, the arrows and a moving surface follow", o.setCount(1, func(s *scene.Scene, n int) { s.Picture.Path = n }))
	f.add("panel", "NAME", "", "beside the plot: none, descent, or the lessons cycle and derivation",
		o.setChoice(func(s *scene.Scene) *string { return &s.Picture.Panel }, scene.PanelNone, scene.PanelCycle, scene.PanelDerivation, scene.PanelDescent))
	o.addSwitch(f, "panel-only", "let the panel fill the picture", func(s *scene.Scene, on bool) { s.Picture.PanelOnly = on })
	f.add("lesson-step", "N", "", "show the panel at this step; 0 is the set-up", o.setCount(0, func(s *scene.Scene, n int) { s.Lesson.Step = n }))
	f.add("lesson-cycle", "N", "", "show the panel, and the ball, at this cycle", o.setCount(1, func(s *scene.Scene, n int) { s.Lesson.Cycle = n }))
	o.addSwitch(f, "hold-back", "hide each result of the lesson until the next key press", func(s *scene.Scene, on bool) { s.Lesson.HoldBack, s.Lesson.Revealed = on, false })
}

func (o *options) addPictureFlags(f flags) {
	f.add("size", "WxH", "", "the size in pixels (a picture has 1920x1080, a GIF 960x540 and the window 1280x720)", o.setSize)
	f.add("theme", "NAME", "", "light or dark", o.setChoice(func(s *scene.Scene) *string { return &s.Picture.Theme }, scene.ThemeLight, scene.ThemeDark))
	f.add("colours", "NAME", "", "the colour map: "+strings.Join(theme.MapNames(), ", "), o.setChoice(func(s *scene.Scene) *string { return &s.Picture.Colours }, theme.MapNames()...))
	o.addSwitch(f, "transparent", "leave a PNG's ground clear; for a dark slide add --theme dark", func(s *scene.Scene, on bool) { s.Picture.Transparent = on })
	f.add("text-size", "FACTOR", "", fmt.Sprintf("smaller or larger text, from %v to %v", scene.SmallestText, scene.LargestText), o.setNumber(scene.CheckTextSize, func(s *scene.Scene, v float64) { s.Picture.TextSize = v }))
	f.add("title", "TEXT", "", "the title; an empty one hides it", o.setText(func(s *scene.Scene, text string) { *s = s.WithTitle(text) }))
	f.add("caption", "TEXT", "", "a line or two under the plot", o.setText(func(s *scene.Scene, text string) { s.Picture.Caption = text }))
	for axis, name := range []string{"x", "y", "z"} {
		f.add(name+"-label", "TEXT", "", "the name of the "+name+" axis", o.setText(func(s *scene.Scene, text string) { *s = s.WithLabel(axis, text) }))
	}
	f.add("label", "TEXT@X,Y", "", "name a place on the surface, in place of the scene's labels; repeatable", o.addLabel)
	f.add("hide", "PARTS", "", "leave out any of "+strings.Join(scene.Parts(), ", "), o.setParts(false))
	f.add("show", "PARTS", "", "bring back parts that the source hides", o.setParts(true))
	o.addSwitch(f, "field", "show the gradient as arrows all over the surface", func(s *scene.Scene, on bool) { s.Picture.Field = on })
	o.addSwitch(f, "basins", "colour each point by the final loss of the path that starts there", func(s *scene.Scene, on bool) { s.Picture.Basins = on })
	o.addSwitch(f, "arrows", "show the gradient, the momentum and the step at the selected ball", func(s *scene.Scene, on bool) { s.Picture.Arrows = &on })
}

func (o *options) setView(text string) error {
	view := scene.TopView()
	if !strings.EqualFold(text, "top") {
		angles, err := numbers(text, ",", 2, "top, or an azimuth and an elevation such as 225,35")
		if err != nil {
			return err
		}
		view = scene.Camera{Azimuth: angles[0], Elevation: angles[1]}
	}
	o.camera = &view
	return view.Check()
}

func (o *options) setSize(text string) error {
	sides := wholeNumbers(text)
	if scene.CheckSize(sides) != nil {
		return fmt.Errorf("expected WxH, such as 1920x1080, with each side from 1 to %d", scene.MaxSide)
	}
	o.size = image.Pt(sides[0], sides[1])
	return nil
}

func (o *options) setNumber(check func(float64) error, apply func(*scene.Scene, float64)) func(string) error {
	return func(text string) error {
		value, err := scene.ParseNumber(text)
		o.edit(func(s *scene.Scene) { apply(s, value) })
		return cmp.Or(err, check(value))
	}
}

func (o *options) setText(apply func(*scene.Scene, string)) func(string) error {
	return func(text string) error {
		o.edit(func(s *scene.Scene) { apply(s, strings.TrimSpace(text)) })
		return scene.CheckText(text)
	}
}

func (o *options) addLabel(text string) error {
	const form = "TEXT@X,Y, such as saddle@0,0"
	split := strings.LastIndex(text, "@")
	if split < 1 {
		return errors.New("expected " + form)
	}
	at, err := numbers(text[split+1:], ",", 2, form)
	o.labels = append(o.labels, scene.Label{Text: strings.TrimSpace(text[:split]), At: at})
	o.edit(func(s *scene.Scene) { s.Picture.Labels = o.labels })
	return cmp.Or(err, scene.CheckStart(at), scene.CheckText(text[:split]))
}

func (o *options) setParts(shown bool) func(string) error {
	return func(text string) (err error) {
		for part := range strings.SplitSeq(strings.ToLower(text), ",") {
			part = strings.TrimSpace(part)
			o.edit(func(s *scene.Scene) { s.Picture = s.Picture.Showing(part, shown) })
			err = cmp.Or(err, scene.CheckChoice(part, scene.Parts()...))
		}
		return err
	}
}

// withMoment lets the moment and the panel that the source has give way to flags that would clash with them.
func (o *options) withMoment(s, source scene.Scene) scene.Scene {
	p := &s.Picture
	switch bare := cmp.Or(p.Panel, scene.PanelNone) == scene.PanelNone; {
	case o.given("panel"):
		if p.Panel != source.Picture.Panel && source.Picture.HasLesson() && !o.given("lesson-step") {
			s.Lesson.Step = 0
		}
		p.PanelOnly = p.PanelOnly && (!bare || o.given("panel-only"))
	case o.given("lesson-step") && !p.HasLesson(), o.given("lesson-cycle") && p.Panel == "", bare && p.PanelOnly && s.HasNetwork() && s.AllPlain():
		p.Panel = scene.PanelCycle
	case bare && p.PanelOnly:
		p.Panel = scene.PanelDescent
	}
	if !s.HasNetwork() {
		s.Lesson = scene.Lesson{}
	}
	if !o.given("path") {
		p.Path = s.WithinPaths().Picture.Path
	}
	if ended := p.Step != nil && *p.Step == float64(source.Training.Steps); !o.given("step") {
		if p.Step = s.WithinPaths().Picture.Step; ended && o.given("steps") || !s.HasGuest() && (o.given("lesson-cycle") || o.given("lesson-step")) {
			p.Step = nil
		}
	} else if !s.HasGuest() && !o.given("lesson-cycle") {
		s.Lesson.Cycle = 0
	}
	return s
}

// checkPlaces refuses flags that point outside the plot. It needs a scene whose ranges have been chosen.
func checkPlaces(s scene.Scene, o *options) error {
	x, y := s.Surface.X.Range, s.Surface.Y.Range
	check := func(flag string, at []float64) error {
		if o.given(flag) && len(at) == 2 && (at[0] < x[0] || at[0] > x[1] || at[1] < y[0] || at[1] > y[1]) {
			return fmt.Errorf("--%s: %v,%v is outside the plot, which has x from %v to %v and y from %v to %v", flag, at[0], at[1], x[0], x[1], y[0], y[1])
		}
		return nil
	}
	err := check("look-at", s.Camera.Target)
	for _, label := range s.Picture.Labels {
		err = cmp.Or(err, check("label", label.At))
	}
	return err
}

func noteMissingLetters(cmd *cobra.Command, s scene.Scene, painter *figure.Painter) {
	texts := []string{s.Title, s.Surface.X.Label, s.Surface.Y.Label, s.Surface.Z.Label}
	for _, stop := range append([]scene.Stop{s.Stop()}, s.Tour...) {
		texts = append(texts, stop.Caption)
		for _, label := range stop.Labels {
			texts = append(texts, label.Text)
		}
	}
	if missing := painter.Canvas.Lacks(strings.Join(texts, "")); missing != nil {
		cmd.PrintErrf("The fonts lack %q, so those are drawn as \ufffd.\n", string(missing))
	}
}
