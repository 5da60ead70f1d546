package figure

import (
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Stager readies a figure for one saved picture after another. Each is drawn from a scene that lacks the paths
// which it does not show, so that the scene in a PNG can do without them and still give the same pixels.
type Stager struct {
	figure *Figure
	// whole has every path, and unseen the indices of those that the figure lacks.
	whole  *Prepared
	unseen []int
}

// NewStager takes charge of a figure's scene.
func NewStager(f *Figure) *Stager { return &Stager{figure: f, whole: f.Prepared} }

// Whole is the scene of the picture last staged, or else the figure's first, with every path.
func (st *Stager) Whole() loaded.Scene { return st.whole.scene }

// Stage changes to another view of the whole scene: another camera, moment, panel or overlay.
func (st *Stager) Stage(shot loaded.Scene) error {
	was := st.whole.scene
	redo := shot.Picture.Panel != was.Picture.Panel || shot.Training.Steps != was.Training.Steps
	if redo {
		st.whole = Prepare(shot, st.whole, false)
	}
	if st.whole.err != nil {
		return st.whole.err
	}
	whole := &st.whole.scene
	whole.Picture, whole.Camera, whole.Lesson = shot.Picture, shot.Camera, shot.Lesson
	unseen := st.whole.unseen()
	if redo || !slices.Equal(unseen, st.unseen) {
		st.unseen = unseen
		return st.figure.Adopt(st.whole.without(unseen))
	}
	view, own := whole.WithoutPaths(unseen), &st.figure.Scene
	own.Picture, own.Camera, own.Lesson = view.Picture, view.Camera, view.Lesson
	return nil
}

// unseen lists the paths that the scene's picture neither draws nor follows. A recorded one is never among them,
// since its files would bring it back.
func (p *Prepared) unseen() (indices []int) {
	s, land := p.scene, p.heights[0]
	picture, selected := s.Picture, max(s.WithinPaths().Picture.Path-1, 0)
	plotted, charted := !picture.PanelOnly, picture.Panel == scene.PanelDescent
	taught := picture.HasLesson() && !s.HasGuest()
	drawn := charted || plotted && picture.Shows(scene.PartPaths)
	followed := charted || taught || plotted && (land.Living || picture.Basins)
	for index, path := range s.Paths {
		needed := path.Recorded || followed && index == selected ||
			land.ChoosesPlane(index) && s.Files.Model.Network.Size() > scene.MostFixed
		if !needed && (path.Hidden || !drawn) {
			indices = append(indices, index)
		}
	}
	// A lesson follows the ball only if every path is plain, so one that is not has to stay.
	if taught && !s.AllPlain() && s.WithoutPaths(indices).AllPlain() {
		first := slices.IndexFunc(indices, func(index int) bool { return !s.DescentOf(s.Paths[index]).Plain() })
		indices = slices.Delete(indices, first, first+1)
	}
	return indices
}

// without leaves some paths out, and fixes what they had a part in: a model's plane and the height's range.
// The other ranges, the scale, the rates and the starts are fixed in any prepared scene.
func (p *Prepared) without(paths []int) *Prepared {
	if len(paths) == 0 {
		return p
	}
	s, land := p.scene.WithoutPaths(paths), p.heights[0]
	if slices.ContainsFunc(paths, land.ChoosesPlane) {
		s.Model = land.Cut.Fixed(s.Model)
	}
	if !s.Picture.HasLesson() || s.HasGuest() {
		s = s.WithoutOwnStart()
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
