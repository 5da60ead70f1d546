package export

import (
	"cmp"
	"context"
	"io"
	"path/filepath"

	"errorscape/internal/export/tables"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/teach/handout"
)

// A document is an export that is not pictures. It works out its content, and returns what writes that.
type document func(context.Context, Request, Host) (write func(io.Writer) error, err error)

// Heights is the surface's grid, as errorscape grid saves it.
func Heights() Subject {
	return Subject{Name: "Grid", Tip: "The surface's heights, as a table", Content: Grids, document: gridDocument}
}

// Steps is the paths, as errorscape descend saves them.
func Steps() Subject {
	return Subject{Name: "Paths", Tip: "Every step of each path, as a table", Content: Paths, document: pathsDocument}
}

// Handout is the cycle that the lesson shows, as errorscape cycle saves it.
func Handout() Subject {
	return Subject{
		Name: "Handout", Tip: "This cycle, worked in full or as a question sheet", Content: Handouts,
		needsLesson: true, document: handoutDocument,
	}
}

func saveDocument(ctx context.Context, r Request, host Host) (Result, error) {
	out := output{path: r.Path, keepExisting: r.NewName}
	return out.save(ctx, host.Stopped, func(stage *atomicfile.Stage) (int, error) {
		write, err := r.Subject.document(ctx, r, host)
		if err != nil {
			return 0, err
		}
		return 1, atomicfile.CannotWrite(r.Path, stage.Write(out.name(0), write))
	})
}

// oneSurface returns a scene unsplit, or the selected plot of one that has several sources.
func oneSurface(s loaded.Scene) loaded.Scene {
	for _, one := range s.Plots() {
		if one.Selected && len(s.Others) > 0 {
			return one.Scene
		}
	}
	return s
}

func pathsDocument(ctx context.Context, r Request, host Host) (func(io.Writer) error, error) {
	land := plot.NewAs(host.job(ctx, "training"), oneSurface(r.Scene), r.ReuseLandscape)
	return func(w io.Writer) error { return r.Format.WritePaths(w, land) }, land.Err()
}

func gridDocument(ctx context.Context, r Request, host Host) (func(io.Writer) error, error) {
	// Quick heights are computed again, since those on show may have only a shader's precision.
	earlier := r.ReuseLandscape
	if earlier != nil && !earlier.Progressive() {
		earlier = nil
	}
	runPaths := func(s loaded.Scene) (*plot.Landscape, error) {
		land := plot.NewAs(host.job(ctx, "training"), s, earlier)
		return land, land.Err()
	}
	heights := func(land *plot.Landscape, surface plot.Surface) (plot.Grid, error) {
		job, grid := host.job(ctx, filepath.Base(r.Path)), plot.NewGrid(land.Scene.Surface)
		if !surface.Shades(host.Backend, grid, source.NotStarted) {
			return land.Sample(job, cmp.Or[source.Sampler](host.CPUSampler, source.CPUSampler{}), surface, grid)
		}
		device, err := host.Open()
		if err != nil {
			return grid, err
		}
		defer device.Release()
		grid, err = land.Sample(job, device.Sampler, surface, grid)
		if text, found := device.Sampler.Mismatch(); found {
			host.Note(text)
		}
		return grid, err
	}
	grid, err := tables.Sample(oneSurface(r.Scene), tables.Sampling{RunPaths: runPaths, Heights: heights})
	return func(w io.Writer) error { return r.Format.WriteGrid(w, grid) }, err
}

// taughtAlone returns the scene of the panel's lesson, with only the path that it follows, if it follows one.
func taughtAlone(s loaded.Scene) loaded.Scene {
	s = s.PanelScene()
	taught := s.Taught()
	taught.Paths = nil
	if !s.HasGuest() && len(s.Paths) > 0 && s.TeachesPaths() {
		selected := max(s.Picture.Path-1, 0)
		taught.Paths = s.Paths[selected : selected+1]
	}
	return taught
}

func handoutDocument(_ context.Context, r Request, _ Host) (func(io.Writer) error, error) {
	options := r.Handout
	options.Skipped, options.Cycles = max(r.Scene.Lesson.Cycle-1, 0), 1
	options.Fonts = r.Fonts
	sheet, err := handout.New(taughtAlone(r.Scene), options)
	return func(w io.Writer) error { return r.Format.WriteHandout(sheet, w) }, err
}
