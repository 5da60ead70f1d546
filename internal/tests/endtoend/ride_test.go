package endtoend_test

import (
	"fmt"
	"testing"
)

func TestARidesSlidesStillsAndScenesAgree(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, source := range []string{"ravine --path 2", "xor", "iris", "bowl --path 3 --hide paths"} {
		ride := "render --size 320x180 --follow --zoom 1.5 " + source
		s.run(ride + " -o slide-%d.png --each 3,20")
		s.run(ride + " -o still.png --step 20")
		if fmt.Sprint(s.picture("slide-1.png")) != fmt.Sprint(s.picture("still.png")) {
			t.Errorf("%s: the still differs from the slide", source)
		}
		s.rendersAgain("still.png")
	}
}

func TestAnotherCameraReplacesAScenesRide(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const small = "render --size 160x90 --grid 9 "
	s.run(small + "bowl --follow -o ride.png")
	for _, flags := range []string{"--view top", "--look-at 1,1", "--follow=false"} {
		s.run(small + "ride.png -o from-ride.png " + flags)
		s.run(small + "bowl -o plain.png " + flags)
		if fmt.Sprint(s.picture("from-ride.png")) != fmt.Sprint(s.picture("plain.png")) {
			t.Errorf("%s does not end the ride", flags)
		}
	}
	s.run(small + "ride.png -o from-ride-%d.png --orbit --seconds 1 --fps 2")
	s.run(small + "bowl -o plain-%d.png --orbit --seconds 1 --fps 2")
	if fmt.Sprint(s.picture("from-ride-1.png")) != fmt.Sprint(s.picture("plain-1.png")) {
		t.Error("an orbit does not circle the whole plot")
	}
}
