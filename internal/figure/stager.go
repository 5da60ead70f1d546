package figure

import (
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
)

// Stager readies a figure for one saved picture after another. Each is drawn from plots that lack the paths which it
// does not show, so that the scene in a PNG can do without them and still give the same pixels.
type Stager struct {
	figure *Figure
	// whole has every path, and unseen the indices of those that each plot of the figure lacks.
	whole  *Prepared
	unseen [][]int
}

// NewStager takes charge of a figure's scene.
func NewStager(f *Figure) *Stager {
	return &Stager{figure: f, whole: f.Prepared, unseen: make([][]int, len(f.Plots))}
}

// Whole returns the scene of the picture last staged, or else the figure's first, with every path.
func (st *Stager) Whole() loaded.Scene { return st.whole.scene }

// WholePrepared returns all that has been computed for that scene.
func (st *Stager) WholePrepared() *Prepared { return st.whole }

// Stage changes to another view of the whole scene: another camera, moment, panel or overlay.
func (st *Stager) Stage(view loaded.Scene) error {
	was := st.whole.scene
	sameSteps := func(a, b loaded.Scene) bool { return a.Training.Steps == b.Training.Steps }
	redo := !view.Picture.SameLesson(was.Picture.View) || !slices.EqualFunc(view.Sources(), was.Sources(), sameSteps)
	if redo {
		st.whole = Prepare(view, st.whole, false)
	}
	if st.whole.err != nil {
		return st.whole.err
	}
	before := selectionOf(st.whole.parts()).Plot
	st.whole = st.whole.withView(view)
	var unseen [][]int
	for _, one := range st.whole.plots {
		unseen = append(unseen, one.unseenPaths())
	}
	if redo || selectionOf(st.whole.parts()).Plot != before || !slices.EqualFunc(unseen, st.unseen, slices.Equal) {
		st.unseen = unseen
		return st.figure.Adopt(st.whole.without(unseen))
	}
	st.figure.SetView(st.whole.sceneWithout(unseen))
	return nil
}

// withView returns a copy with another scene's picture, camera and lesson settings.
func (p *Prepared) withView(view loaded.Scene) *Prepared {
	changed := &Prepared{Timeline: p.Timeline, scene: withView(p.scene, view)}
	selected := selectionOf(changed.scene.Plots()).Plot
	for i, one := range p.plots {
		viewed := *one
		viewed.scene = one.viewedAs(changed.scene)
		viewed.asked.Selected = i == selected
		changed.plots = append(changed.plots, &viewed)
	}
	return changed
}

// sceneWithout returns the scene of a figure that lacks some paths. One of several plots keeps them, since a split
// would otherwise change.
func (p *Prepared) sceneWithout(paths [][]int) loaded.Scene {
	if p.scene.HasSeveralPlots() {
		return p.scene
	}
	return edit.RemovePaths(p.scene, paths[0])
}

// unseenPaths lists those that the scene's picture neither draws nor follows. A recorded one is never among them,
// since its files would bring it back.
func (p *PreparedPlot) unseenPaths() (indices []int) {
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

// without leaves some paths of each plot out, and fixes what they had a part in: the plane and the height's range.
// The other ranges, the scale, the rates and the starts are fixed in any prepared plot.
func (p *Prepared) without(paths [][]int) *Prepared {
	if len(slices.Concat(paths...)) == 0 {
		return p
	}
	var parts []loaded.Plot
	for i, one := range p.plots {
		parts = append(parts, one.without(paths[i]))
	}
	rest := preparePlots(parallel.Now(), p.scene, parts, p, false)
	sameHeights := func(a, b *PreparedPlot) bool { return a.box.Z == b.box.Z }
	if rest.err != nil || slices.EqualFunc(rest.plots, p.plots, sameHeights) || p.scene.Picture.PanelOnly {
		return rest
	}
	for i, one := range p.plots {
		if fixed := []float64{one.box.Z.Lo, one.box.Z.Hi}; scene.CheckRange(fixed) == nil { // unlike a blown-up loss
			parts[i].Scene.Surface.Z.Range = fixed
		}
	}
	return preparePlots(parallel.Now(), p.scene, parts, rest, false)
}

func (p *PreparedPlot) without(paths []int) loaded.Plot {
	part, land := p.asked, p.landscape(0)
	part.Scene = p.scene
	if len(paths) == 0 {
		return part
	}
	s := edit.RemovePaths(p.scene, paths)
	if slices.ContainsFunc(paths, land.ChoosesPlane) {
		s.Model = land.FixPlane(s.Model)
	}
	if !s.Picture.HasLesson() || s.HasGuest() {
		s = edit.DropOwnStart(s)
	}
	part.Scene = s
	part.Paths = nil
	for index, inSource := range p.asked.Paths {
		if !slices.Contains(paths, index) {
			part.Paths = append(part.Paths, inSource)
		}
	}
	return part
}
