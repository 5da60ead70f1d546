package app_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestATypedCurveTakesStartsAndIsSavedAndUndone(t *testing.T) {
	t.Parallel()
	path := newSceneFile(t)
	d := open(t, path, atStep(0))
	d.Press("z")
	d.Type("x^2")
	expect(t, "a curve before Enter", d.App.Scene().Curved(), false)
	d.Press("enter")
	d.Expect("slope")

	first, second := mgl32.Vec2{250, 300}, mgl32.Vec2{320, 300}
	for _, pixel := range []mgl32.Vec2{first, first, second, second} {
		d.ClickAt(pixel)
	}
	paths := d.App.Scene().Paths
	expect(t, "the paths", len(paths), 3)
	expect(t, "the numbers in a start", len(paths[1].Start), 1)
	if paths[1].Start[0] >= paths[2].Start[0] || paths[2].Start[0] >= 0 {
		t.Fatalf("the paths are %+v", paths)
	}

	d.Press("ctrl+s")
	saved := open(t, path).App.Scene()
	expect(t, "a curve in the file", saved.Surface.OneVariable(), true)
	expect(t, "the paths in the file", len(saved.Paths), 3)

	d.Press("ctrl+z", "ctrl+z", "ctrl+z")
	expect(t, "the formula after undoing", d.App.Scene().Surface.Formula, "x^2 + y^2")
	expect(t, "a curve after undoing", d.App.Scene().Curved(), false)
}
