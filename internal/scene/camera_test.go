package scene

import (
	"reflect"
	"strings"
	"testing"
)

func TestACamerasDirectionStaysOpenUntilAFileSettlesIt(t *testing.T) {
	t.Parallel()
	for text, open := range map[string]bool{
		"":                        true,
		"camera.zoom = 2":         true,
		"camera.follow = true":    true,
		"camera.azimuth = 225":    false,
		"camera.elevation = 0":    false,
		"camera.look_at = [1, 1]": false,
		"camera.shift = [1, 1]":   false,
		"[[tour]]":                false,
	} {
		s, err := Decode([]byte("format = 1\n"+text), Defaults())
		if err != nil || s.Camera.Auto != open {
			t.Fatalf("%q gives %+v, %v", text, s.Camera, err)
		}
		written, err := Encode(s.Scene)
		if err != nil {
			t.Fatal(err)
		}
		again, err := Decode(written, Defaults())
		if err != nil || !reflect.DeepEqual(again.Camera, s.Camera) {
			t.Errorf("%q is written as\n%s", text, written)
		}
	}
}

func TestARideRefusesAnotherAim(t *testing.T) {
	t.Parallel()
	for _, table := range []string{"[camera]", "[[tour]]"} {
		for key, want := range map[string]string{
			"look_at = [1, 1]": "looks at its ball", "shift = [1, 1]": "looks at its ball",
			"lens = 2": "own lens", "zoom = 5": "from 0.25 to 4",
		} {
			s, err := Decode([]byte("format = 1\n"+table+"\nfollow = true\n"+key), Defaults())
			if err == nil {
				err = Check(s.Scene)
			}
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s with %s gives %v", table, key, err)
			}
		}
	}
}
