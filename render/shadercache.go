package render

import (
	"cmp"
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/shaders"
)

// WarmShaderCache draws a few pixels with each variant of the surface's shader that a window may need, until ctx ends.
// Mesa keeps their machine code on disk, from where another context loads it in a fraction of the time.
//
// A software renderer compiles when it first draws, and again for each kind of texture.
// So this takes the same path as a window's backdrop does.
func WarmShaderCache(ctx context.Context) error {
	r, err := NewRenderer()
	if err != nil {
		return err
	}
	defer r.Release()
	var b backdrop
	defer b.release()
	view := standInView()
	for _, features := range windowFeatures() {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := r.updateBackdrop(&b, backdropWith(features), view, quality{draft: true}); err != nil {
			return err
		}
	}
	return Finish()
}

// standInView looks at the box from above, in a few pixels.
func standInView() camera.View {
	view := camera.View{Size: mgl32.Vec2{8, 8}}
	view.Pose = camera.Pose{Distance: 4, Elevation: 45, Lens: camera.LensFor(view.Size, mgl32.Vec2{4, 4}, 8)}
	return view
}

// windowFeatures lists each choice of the features that a scene decides. The plainest come first, and hatching last.
func windowFeatures() (all []shaders.Features) {
	const tinted, log, cut, hatched = 1, 2, 4, 8
	choices := make([]uint, 16)
	for i := range choices {
		choices[i] = uint(i)
	}
	slices.SortStableFunc(choices, func(a, b uint) int {
		return cmp.Or(cmp.Compare(a&hatched, b&hatched), bits.OnesCount(a)-bits.OnesCount(b))
	})
	for _, c := range choices {
		all = append(all, shaders.Features{
			Tinted: c&tinted != 0, Log: c&log != 0, Cut: c&cut != 0, Hatched: c&hatched != 0,
		})
	}
	return all
}

// backdropWith returns level ground that has some features. Its textures' sides are powers of two where a plot's are.
func backdropWith(features shaders.Features) *picture.Backdrop {
	size := image.Pt(standInSide, standInSide)
	field := &picture.HeightField{Size: size, Levels: make([]float32, size.X*size.Y)}
	b := &picture.Backdrop{
		Mesh:      picture.Mesh{Field: field, Half: mgl32.Vec2{1, 1}, BoxHeight: 1, Floor: -1, Ceiling: 1},
		ColourMap: image.NewRGBA(image.Rect(0, 0, 2, 1)),
		LineWidth: 1,
	}
	b.Mesh.Cut[1] = features.Cut
	if features.Tinted {
		b.Tint = image.NewRGBA(image.Rectangle{Max: size})
	}
	if features.Log {
		b.Contours.Levels = []float32{}
	}
	if features.Hatched {
		field.Hatching = make([]float64, len(field.Levels))
		field.HatchingSize = size
	}
	return b
}
