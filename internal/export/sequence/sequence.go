// Package movie turns a scene into a run of pictures: a movie's frames, or the slides of a build.
// Each picture is a scene of its own, so any of them can be opened again.
package movie

import (
	"image"
	"reflect"

	"errorscape/internal/export/encode"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// UsualSize is that of a file with an ending, if nothing asks for another.
func UsualSize(ending string) image.Point {
	if ending == ".gif" {
		return image.Pt(960, 540)
	}
	return image.Pt(1920, 1080)
}

// Reel is a run of pictures.
type Reel struct {
	Count int
	// At is the scene of one of them.
	At func(index int) loaded.Scene
}

// Studio plans reels of a figure's scene, and draws them at one size.
type Studio struct {
	Figure  *figure.Figure
	Painter *figure.Painter
	Size    image.Point
	// Reopenable gives each picture its scene's text, and draws it to the last bit as if it were alone. Both take time.
	Reopenable bool

	// whole is the scene with every path, where the figure has only those of one picture.
	whole  loaded.Scene
	stager *figure.Stager
}

// NewStudio stages the scene's own picture.
func NewStudio(f *figure.Figure, painter *figure.Painter, size image.Point) (Studio, error) {
	s := Studio{Figure: f, Painter: painter, Size: size, whole: f.Scene, stager: figure.NewStager(f)}
	return s, s.stager.Stage(s.whole)
}

// Still is the scene's own picture.
func (s Studio) Still() Reel { return slides([]loaded.Scene{s.whole}) }

func slides(scenes []loaded.Scene) Reel {
	return Reel{len(scenes), func(index int) loaded.Scene { return scenes[index] }}
}

// stage makes the figure ready for a scene.
func (s Studio) stage(shot loaded.Scene) (figure.Frame, error) {
	err := s.stager.Stage(shot)
	return s.Figure.Opening(s.Size), err
}

// Shoot draws a reel onto a film, and reports the share that is done.
func (s Studio) Shoot(reel Reel, film encode.Encoder, progress func(done float64)) error {
	var last encode.Band
	var before loaded.Scene
	for index := range reel.Count {
		add := func(band encode.Band) error {
			last = band
			defer progress((float64(index) + float64(band.Rect.Max.Y)/float64(s.Size.Y)) / float64(reel.Count))
			return film.Add(band)
		}
		shot, err := reel.At(index), error(nil)
		if index > 0 && last.Rect.Size() == s.Size && reflect.DeepEqual(shot, before) {
			err = add(last)
		} else {
			err = s.draw(shot, s.Reopenable && index > 0, add)
		}
		if before = shot; err != nil {
			return err
		}
	}
	return nil
}

func (s Studio) draw(shot loaded.Scene, afresh bool, add func(encode.Band) error) error {
	frame, err := s.stage(shot)
	if s.Reopenable && len(shot.Picture.Labels) > 0 && err == nil {
		err, afresh = s.Painter.DropUnseenLabels(frame), true
	}
	if afresh && err == nil {
		err = s.Painter.Forget()
	}
	if err != nil {
		return err
	}
	return s.Painter.Bands(frame, func(pixels *image.RGBA) (err error) {
		band := encode.Band{RGBA: pixels}
		if s.Reopenable && pixels.Rect.Min.Y == 0 {
			band.Scene, err = s.embedded(frame)
		}
		if err != nil {
			return err
		}
		return add(band)
	})
}

// embedded is the text of the scene that the PNG of a frame holds, or nil. The frame is being drawn.
func (s Studio) embedded(frame figure.Frame) ([]byte, error) {
	held := s.stager.Whole()
	switch held.Picture.Embedding() {
	case scene.EmbedNone:
		return nil, nil
	case scene.EmbedAll:
		frame.Selected = max(held.WithinPaths().Picture.Path-1, 0)
		held = s.Figure.Showing(held, frame)
	default:
		held = s.Painter.Shown(frame)
	}
	// A picture that is made from this one holds no more than it shows, unless that too is asked for.
	held.Picture.Embed, held.Picture.Size = "", []int{s.Size.X, s.Size.Y}
	return held.WithoutFolders().Text()
}

// Samples is a few pictures from all over a reel, each in one band.
func (s Studio) Samples(reel Reel) (samples []*image.RGBA, err error) {
	count := min(reel.Count, 7)
	for i := 0; i < count && err == nil; i++ {
		err = s.draw(reel.At(i*(reel.Count-1)/max(count-1, 1)), false, func(band encode.Band) error {
			samples = append(samples, band.RGBA)
			return nil
		})
	}
	return samples, err
}
