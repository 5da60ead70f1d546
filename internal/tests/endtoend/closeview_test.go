package endtoend_test

import "testing"

func TestACloseOrbitOfAMovingSurfaceStartsAsItsStill(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const closeView = "render xor --size 160x90 --zoom 4 --hide title,notes,legend,colourbar,axes,locator "
	s.run(closeView + "-o still.png")
	s.run(closeView + "-o orbit-%d.png --orbit --seconds 1 --fps 1")
	still, orbit := s.picture("still.png"), s.picture("orbit-0.png")
	var differing int
	for i := range 160 * 90 {
		_, want, _, _ := still.At(i%160, i/160).RGBA()
		_, got, _, _ := orbit.At(i%160, i/160).RGBA()
		if max(want, got)-min(want, got) > 0x0400 {
			differing++
		}
	}
	if differing > 100 {
		t.Errorf("%d pixels differ", differing)
	}
}
