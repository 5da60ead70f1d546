package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// notes is the subtitles, and a line for each overlay that needs one.
func (f *Figure) notes(v *view, path int) []string {
	if !f.Scene.Picture.Shows(scene.PartNotes) {
		return nil
	}
	lines := slices.Clip(f.subtitles(v, path))
	if f.Scene.Picture.Basins {
		how := ""
		if v.racers != nil || len(v.Paths) == 0 {
			how = " of " + strings.Replace(f.describe(v.Descent(path)), "Gradient", "gradient", 1)
		}
		line := fmt.Sprintf("Colour: how low each start ends, after %d steps%s.", v.Scene.Training.Steps, how)
		if basins := f.basins.shown; basins != nil {
			line += fmt.Sprintf(" From %d\u00a0×\u00a0%[1]d starts, and more where they differ.", basins.Starts)
			if basins.Borders {
				line += " White lines part the basins."
			}
			if basins.Lost {
				line += " Grey starts run away or meet a hole."
			}
		}
		lines = append(lines, line)
	}
	if f.Scene.Picture.Field {
		lines = append(lines, "Arrows point downhill; longer is steeper.")
	}
	return lines
}

// subtitles say what the surface and the paths are. They hold for a path's whole run, so that the layout stays put.
func (f *Figure) subtitles(v *view, path int) []string {
	if !v.Living {
		path = 0
	}
	if lines, written := v.notes[path]; written {
		return lines
	}
	lines := v.Notes()
	if pattern := v.Scene.Surface.Pattern; pattern != 0 {
		lines = append(lines, fmt.Sprintf("The error of pattern %d alone", pattern))
	}
	if v.racers != nil {
		if common := shared(v.Paths); len(common) > 0 {
			lines = append(lines, sharers(v.Paths)+": "+strings.Join(common, ", "))
		}
	} else if len(v.Scene.Trained()) > 0 && (v.Scene.Surface.Pattern == 0 || !v.Descent(0).Plain()) {
		lines = append(lines, f.describe(v.Descent(0)))
	}
	lines = append(lines, pathNotes(v.Landscape)...)
	if f.Terrain.Z.Log {
		lines = append(lines, logNote(f.Terrain.Z))
	}
	lines = append(lines, f.cutNote()...)
	lines = append(lines, detailNote(v.Landscape, &f.Terrain.Box)...)
	switch {
	case v.Living && v.Scene.NumberOf(len(v.Paths)) > 1:
		lines = append(lines, fmt.Sprintf("The surface follows the other parameters of path %d.",
			v.Scene.NumberOf(path)))
	case v.Living && v.Paths[0].MovesOffPlane():
		lines = append(lines, "The surface moves as the other parameters learn.")
	}
	if v.Scene.HasNetwork() {
		lines = append(append(lines, f.shadowNote(v, path)...), f.flatNotes(v, path)...)
	}
	if v.Living && v.Scene.Surface.Z.Range == nil && slices.ContainsFunc(v.Paths[path].Points, func(p plot.Point) bool { return f.Terrain.Place(p)[2] > f.Terrain.Ceiling() }) {
		lines = append(lines, "The loss blows up, and takes the surface out through the top.")
	}
	v.notes[path] = lines
	return lines
}

func plain(symbol notation.Node) string { return notation.Style{}.Inline(symbol) }

func logNote(scale plot.Scale) string {
	if scale.Knee == 0 {
		return "The height is on a log scale."
	}
	return "The height is on a log scale, but linear within " + notation.Rounded(scale.Knee, 1) + "\u00a0of\u00a00."
}

// ends is the surfaces at the start of a path and, if that differs, at its end.
func ends(v *view, path int) []plot.Surface {
	if !v.Living || v.Paths[path].Diverged() {
		return []plot.Surface{v.Surface(path, 0)}
	}
	return []plot.Surface{v.Surface(path, 0), v.Surface(path, float64(v.Paths[path].Steps()))}
}

func (f *Figure) shadowNote(v *view, path int) []string {
	var names []string
	for _, surface := range ends(v, path) {
		for _, unit := range surface.Shadow(plot.NewGrid(v.Scene.Surface)).Units {
			if name := f.Names.Words(unit.Layer+1, unit.Unit); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if names == nil {
		return nil
	}
	if v.Scene.Surface.Pattern != 0 {
		return []string{"Hatched: " + strings.Join(names, " or ") + " is off for this pattern."}
	}
	return []string{"Hatched: " + strings.Join(names, " or ") + " is off, so flat does not mean solved."}
}

// flatNotes says along which axes the surface is flat, and why.
func (f *Figure) flatNotes(v *view, path int) []string {
	var records []nn.Record
	if lesson.MostCycles(v.Scene) > 0 {
		for _, surface := range ends(v, path) {
			records = append(records, surface.Record())
		}
	}
	// throughout is the reason that holds at both ends of the path, if there is one.
	throughout := func(why func(*nn.Record, nn.Parameter) string, p nn.Parameter) (reason string) {
		for i := range records {
			here := why(&records[i], p)
			if i > 0 && here != reason {
				return ""
			}
			reason = here
		}
		return reason
	}
	x, y := v.Scene.Plane()
	height := f.Terrain.Z.Hi - f.Terrain.Z.Lo
	if v.Scene.Surface.Z.Range != nil { // which says nothing of the network
		height = max(f.Prepared.span.Hi-f.Prepared.span.Lo, 1e-4*f.Prepared.span.Hi, 1e-30)
	}
	var flats [2]struct{ how, why string }
	for axis, p := range []nn.Parameter{x, y} {
		rise, idle := v.Rise(path, axis)/height, throughout(f.Names.WhyIdle, p)
		switch {
		case rise < 1e-12:
			flats[axis].how, flats[axis].why = "Flat along %s", cmp.Or(idle, "it has no effect on the loss")
		case rise < 0.02:
			flats[axis].how, flats[axis].why = "Nearly flat along %s", cmp.Or(throughout(f.Names.WhyWeak, p), idle, "it has little effect on the loss")
		case idle != "" && v.Living:
			flats[axis].how, flats[axis].why = "Flat along %s at the ball", idle
		}
	}
	along := [2]string{plain(axisName(f.Names, v.Scene.Surface.X, x)), plain(axisName(f.Names, v.Scene.Surface.Y, y))}
	if flats[0] == flats[1] {
		flats[1].how, along[0] = "", "both axes"
	}
	var lines []string
	for axis, flat := range flats {
		if flat.how != "" {
			lines = append(lines, fmt.Sprintf(flat.how, along[axis])+": "+flat.why+".")
		}
	}
	return lines
}
