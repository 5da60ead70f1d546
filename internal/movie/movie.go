// Package movie turns a scene into a run of pictures: a movie's frames, or the slides of a build.
// Each picture is a scene of its own, so any of them can be opened again.
package movie

import (
	"image"
	"reflect"

	"errorscape/internal/export"
	"errorscape/internal/figure"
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
	At func(index int) scene.Scene
}

// Studio plans reels of a figure's scene, and draws them at one size.
type Studio struct {
	Figure  *figure.Figure
	Painter *figure.Painter
	Size    image.Point
	// Reopenable gives each picture its scene's text, and draws it to the last bit as if it were alone. Both take time.
	Reopenable bool
}

// Still is the scene's own picture.
func (s Studio) Still() Reel { return slides([]scene.Scene{s.Figure.Scene}) }

func slides(scenes []scene.Scene) Reel {
	return Reel{len(scenes), func(index int) scene.Scene { return scenes[index] }}
}

// stage makes the figure ready for a scene.
func (s Studio) stage(shot scene.Scene) (figure.Frame, error) {
	err := s.Figure.Restage(shot)
	return s.Figure.Opening(s.Size), err
}

// Shoot draws a reel onto a film, and reports the share that is done.
func (s Studio) Shoot(reel Reel, film export.Film, progress func(done float64)) error {
	var last export.Band
	var before scene.Scene
	for index := range reel.Count {
		add := func(band export.Band) error {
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

func (s Studio) draw(shot scene.Scene, afresh bool, add func(export.Band) error) error {
	frame, err := s.stage(shot)
	if afresh && err == nil {
		err = s.Painter.Forget()
	}
	if err != nil {
		return err
	}
	var text []byte
	if s.Reopenable {
		shown := s.Figure.Showing(s.Figure.Scene, frame)
		shown.Picture.Size = []int{s.Size.X, s.Size.Y}
		if text, err = shown.WithoutFolders().Text(); err != nil {
			return err
		}
	}
	return s.Painter.Bands(frame, func(band *image.RGBA) error { return add(export.Band{RGBA: band, Scene: text}) })
}

// Samples is a few pictures from all over a reel, each in one band.
func (s Studio) Samples(reel Reel) (samples []*image.RGBA, err error) {
	count := min(reel.Count, 7)
	for i := 0; i < count && err == nil; i++ {
		err = s.draw(reel.At(i*(reel.Count-1)/max(count-1, 1)), false, func(band export.Band) error {
			samples = append(samples, band.RGBA)
			return nil
		})
	}
	return samples, err
}
