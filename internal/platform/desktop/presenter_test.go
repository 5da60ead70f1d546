package desktop

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"errorscape/internal/picture"
)

// outputLog names each picture by the red of its background.
type outputLog []string

func (s *outputLog) prepare(p *picture.Picture) error { return s.add("prepare", p) }
func (s *outputLog) show(p *picture.Picture) error    { return s.add("show", p) }

func (s *outputLog) add(call string, p *picture.Picture) error {
	*s = append(*s, fmt.Sprint(call, p.Background.R))
	return nil
}

func TestOnlyARunOfDraftsIsShownAFrameLate(t *testing.T) {
	// A turn has a draft (d), a draft of another size (D), a finished picture (f) or none (-).
	for turns, want := range map[string]string{
		"ff":    "show0 show1",
		"df":    "show0 show1",
		"ddd--": "show0 prepare1 show1 prepare2 show2",
		"ddf-":  "show0 prepare1 show2",
		"ddD-":  "show0 prepare1 show2",
	} {
		var log outputLog
		p := presenter{output: &log}
		for i, turn := range turns {
			next := &picture.Picture{Draft: turn != 'f', Background: color.NRGBA{R: uint8(i)}}
			if turn == 'D' {
				next.Size = image.Pt(1, 1)
			}
			present := func() error { return p.present(next) }
			if turn == '-' {
				present = p.flush
			}
			if err := present(); err != nil {
				t.Fatal(err)
			}
		}
		if got := strings.Join(log, " "); got != want {
			t.Errorf("%s gives %q, want %q", turns, got, want)
		}
	}
}
