package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

func (o *options) addCameraFlags(f flags) {
	f.add("view", "top|AZ,EL", "", "the contour map from the top, or an azimuth and an elevation in degrees", o.setView)
	f.add("look-at", "X,Y", "", "the point of the surface in the middle of the plot", func(text string) error {
		target, err := numbers(text, ",", max(strings.Count(text, ",")+1, 2), "X,Y, such as 0,0")
		o.edit(func(s *loaded.Scene) { s.Camera.Target, s.Camera.Shift = target, nil })
		return cmp.Or(err, scene.CheckTarget(target))
	})
	f.add("zoom", "FACTOR", "", "how much larger than in the whole plot things are", o.setNumber(scene.CheckFactor, func(s *loaded.Scene, v float64) { s.Camera.Zoom = v }))
	f.add("lens", "FACTOR", "", "a longer lens flattens the perspective, and a shorter one deepens it", o.setNumber(scene.CheckFactor, func(s *loaded.Scene, v float64) { s.Camera.Lens = v }))
	f.add("stop", "N", "", "the view of this stop of the tour", func(text string) (err error) {
		o.stop, err = wholeNumber(text, 1, scene.MaxSteps)
		return err
	})
}

func (o *options) addPictureFlags(f flags) {
	f.add("size", "WxH", "", "the size in pixels (a picture has 1920x1080, a GIF 960x540 and the window 1280x720)", o.setSize)
	f.add("theme", "NAME", "", "light or dark", o.setChoice(func(s *loaded.Scene) *string { return &s.Picture.Theme }, scene.ThemeLight, scene.ThemeDark))
	f.add("colours", "NAME", "", "the colour map: "+strings.Join(theme.MapNames(), ", "), o.setChoice(func(s *loaded.Scene) *string { return &s.Picture.Colours }, theme.MapNames()...))
	o.addSwitch(f, "transparent", "leave a PNG's ground clear; for a dark slide add --theme dark", func(s *loaded.Scene, on bool) { s.Picture.Transparent = on })
	f.add("text-size", "FACTOR", "", fmt.Sprintf("smaller or larger text, from %v to %v", scene.SmallestText, scene.LargestText), o.setNumber(scene.CheckTextSize, func(s *loaded.Scene, v float64) { s.Picture.TextSize = v }))
	f.add("font", "FILE", "", "a .ttf, .otf or .ttc for the characters that the built-in fonts lack", o.setFont)
	f.add("title", "TEXT", "", "the title; an empty one hides a picture's", o.setTitle)
	f.add("caption", "TEXT", "", "a line or two under the plot", o.setText(func(s *loaded.Scene, text string) { s.Picture.Caption = text }))
	for axis, name := range []string{"x", "y", "z"} {
		f.add(name+"-label", "TEXT", "", "the name of the "+name+" axis", o.setText(func(s *loaded.Scene, text string) { *s = s.WithLabel(axis, text) }))
	}
	f.add("label", "TEXT@X,Y", "", "name a place on the surface, in place of the scene's labels; repeatable", o.addLabel)
	f.add("hide", "PARTS", "", "leave out any of "+strings.Join(scene.Parts(), ", "), o.setParts(false))
	f.add("show", "PARTS", "", "bring back parts that the source hides", o.setParts(true))
	const embed = "how much of its scene a PNG holds: shown, for only what draws it again; all; or none"
	f.add("embed", "NAME", "", embed,
		o.setChoice(func(s *loaded.Scene) *string { return &s.Picture.Embed }, scene.Embeds()...))
	o.addSwitch(f, "field", "show the gradient as arrows all over the surface", func(s *loaded.Scene, on bool) { s.Picture.Field = on })
	o.addSwitch(f, "basins", "colour each point by the final loss of the path that starts there", func(s *loaded.Scene, on bool) { s.Picture.Basins = on })
	o.addSwitch(f, "arrows", "show the gradient, the momentum and the step at the selected ball", func(s *loaded.Scene, on bool) { s.Picture.Arrows = &on })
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

func (o *options) setFont(path string) error {
	const mostBytes = 100 << 20
	file, err := store.ReadWhole(path, mostBytes)
	if o.fontPath = path; err == nil {
		o.fonts, err = canvas.NewFonts(file)
	}
	return err
}

func (o *options) setSize(text string) error {
	sides := wholeNumbers(text)
	if scene.CheckSize(sides) != nil {
		return fmt.Errorf("expected WxH, such as 1920x1080, with each side from 1 to %d", scene.MaxSide)
	}
	o.size = image.Pt(sides[0], sides[1])
	return nil
}

func (o *options) setNumber(check func(float64) error, apply func(*loaded.Scene, float64)) func(string) error {
	return func(text string) error {
		value, err := scene.ParseNumber(text)
		o.edit(func(s *loaded.Scene) { apply(s, value) })
		return cmp.Or(err, check(value))
	}
}

func (o *options) setText(apply func(*loaded.Scene, string)) func(string) error {
	return func(text string) error {
		o.edit(func(s *loaded.Scene) {
			*s = s.Owning(strings.TrimSpace(text))
			apply(s, strings.TrimSpace(text))
		})
		return scene.CheckText(text)
	}
}

func (o *options) setTitle(text string) error {
	o.title = new(strings.TrimSpace(text))
	o.edit(func(s *loaded.Scene) { *s = s.WithTitle(*o.title) })
	return scene.CheckText(text)
}

func (o *options) addLabel(text string) error {
	const form = "TEXT@X,Y, such as saddle@0,0"
	split := strings.LastIndex(text, "@")
	if split < 1 {
		return errors.New("expected " + form)
	}
	at, err := numbers(text[split+1:], ",", 2, form)
	label := scene.Label{Text: strings.TrimSpace(text[:split]), At: at}
	o.labels = append(o.labels, label)
	o.edit(func(s *loaded.Scene) {
		*s = s.Owning(label.Text)
		s.Picture.Labels = o.labels
	})
	return cmp.Or(err, scene.CheckStart(at), scene.CheckText(text[:split]))
}

func (o *options) setParts(shown bool) func(string) error {
	return func(text string) (err error) {
		for part := range strings.SplitSeq(strings.ToLower(text), ",") {
			part = strings.TrimSpace(part)
			o.parts[shown] = append(o.parts[shown], part)
			o.edit(func(s *loaded.Scene) { s.Picture = s.Picture.Showing(part, shown) })
			err = cmp.Or(err, scene.CheckChoice(part, scene.Parts()...))
		}
		return err
	}
}
