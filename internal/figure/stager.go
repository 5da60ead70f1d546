package figure

import (
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
)

// Stager readies a figure of one plot for one saved picture after another. Each is drawn from a scene that lacks the
// paths which it does not show, so that the scene in a PNG can do without them and still give the same pixels.
type Stager struct {
	figure *Figure
	// whole has every path, and unseen the indices of those that the figure lacks.
	whole  *Prepared
	unseen []int
}

// NewStager takes charge of a figure's scene.
func NewStager(f *Figure) *Stager { return &Stager{figure: f, whole: f.Plot.Prepared} }

// Whole returns the scene of the picture last staged, or else the figure's first, with every path.
func (st *Stager) Whole() loaded.Scene { return st.whole.scene }

// Stage changes to another view of the whole scene: another camera, moment, panel or overlay.
func (st *Stager) Stage(view loaded.Scene) error {
	was := st.whole.scene
	redo := !view.Picture.SameLesson(was.Picture.View) || view.Training.Steps != was.Training.Steps
	if redo {
		st.whole = Prepare(view, st.whole, false)
	}
	if st.whole.err != nil {
		return st.whole.err
	}
	st.whole = st.whole.withView(view)
	unseen := st.whole.unseenPaths()
	if redo || !slices.Equal(unseen, st.unseen) {
		st.unseen = unseen
		return st.figure.Adopt(st.whole.without(unseen))
	}
	st.figure.Plot.SetView(edit.RemovePaths(st.whole.scene, unseen))
	return nil
}

// withView returns a copy with another scene's picture, camera and lesson settings.
func (p *Prepared) withView(view loaded.Scene) *Prepared {
	changed := *p
	changed.scene.Picture = view.Picture
	changed.scene.Camera = view.Camera
	changed.scene.Lesson = view.Lesson
	return &changed
}

// unseenPaths lists those that the scene's picture neither draws nor follows. A recorded one is never among them,
// since its files would bring it back.
func (p *Prepared) unseenPaths() (indices []int) {
	s, land := p.scene, p.landscape(0)
	selected := selectedPath(s)
	plotted := !s.Picture.PanelOnly
	charted := s.Picture.Panel == scene.PanelDescent
	taught := s.Picture.HasLesson() && !s.HasGuest()
	ridden := plotted && s.Rides() // whose pace is set by all the paths
	cut := s.Picture.Panel == scene.PanelSection || plotted && s.Picture.HasAlong()
	drawn := charted || ridden || (plotted || cut) && s.Picture.Shows(scene.PartPaths)
	computed := s.Picture.Panel == scene.PanelFunction
	followed := charted || computed || cut || ridden || taught || plotted && (land.Moving || s.Picture.Basins)
	for index, path := range s.Paths {
		needed := path.Recorded || followed && index == selected || land.ChoosesPlane(index) && !land.CanFixPlane()
		if !needed && (path.Hidden || !drawn) {
			indices = append(indices, index)
		}
	}
	// A lesson follows the ball only if it can follow every path, so one that stops it has to stay.
	if taught && !s.TeachesPaths() && edit.RemovePaths(s, indices).TeachesPaths() {
		first := slices.IndexFunc(indices, func(index int) bool {
			others := slices.DeleteFunc(slices.Clone(indices), func(other int) bool { return other == index })
			return !edit.RemovePaths(s, others).TeachesPaths()
		})
		indices = slices.Delete(indices, first, first+1)
	}
	return indices
}

// without leaves some paths out, and fixes what they had a part in: the plane and the height's range.
// The other ranges, the scale, the rates and the starts are fixed in any prepared scene.
func (p *Prepared) without(paths []int) *Prepared {
	if len(paths) == 0 {
		return p
	}
	s, land := edit.RemovePaths(p.scene, paths), p.landscape(0)
	if slices.ContainsFunc(paths, land.ChoosesPlane) {
		s.Model = land.FixPlane(s.Model)
	}
	if !s.Picture.HasLesson() || s.HasGuest() {
		s = edit.DropOwnStart(s)
	}
	rest := Prepare(s, p, false)
	if rest.err != nil || rest.box.Z == p.box.Z || s.Picture.PanelOnly {
		return rest
	}
	s.Surface.Z.Range = []float64{p.box.Z.Lo, p.box.Z.Hi}
	if scene.CheckRange(s.Surface.Z.Range) != nil { // as for a loss that has blown up
		return rest
	}
	return Prepare(s, rest, false)
}
