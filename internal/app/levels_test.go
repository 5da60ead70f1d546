package app_test

import (
	"fmt"
	"testing"

	"errorscape/internal/scene"
)

func TestTheSurfacePageChoosesTheContours(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1")
	levels := func() string { return fmt.Sprint(d.App.Scene().Picture.Levels) }
	retype := func(text string) {
		d.Press("ctrl+a", "backspace")
		d.Type(text)
		d.Press("enter")
	}
	d.Click("edit", "page/surface", "levels")
	retype("0.5, 3/4")
	expect(t, "the levels", levels(), "[0.5 0.75]")
	expect(t, "the contours", d.App.Scene().Picture.Shows(scene.PartContours), true)

	d.Click("levels")
	retype("half")
	d.Expect("heights with commas")
	retype("7")
	d.Expect("the heights run from 0.25 to 1.25")
	expect(t, "the levels after two mistakes", levels(), "[0.5 0.75]")
	retype("")
	expect(t, "the levels once cleared", levels(), "[]")
}
