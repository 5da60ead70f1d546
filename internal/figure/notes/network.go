package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/figure/content"
	"errorscape/internal/plot"
	"errorscape/internal/teach/lesson"
	"errorscape/nn"
)

// networkNotes explains the hatched and the flat parts of a surface in a lesson's terms, if it has a lesson.
func networkNotes(p *content.Plot, path int) []string {
	if p.Names == nil {
		return nil
	}
	ends := endSurfaces(p, path)
	return append(deadUnitNote(p, ends), flatNotes(p, path, ends)...)
}

// endSurfaces returns the surface at the start of a path and, if that differs, at its end.
func endSurfaces(p *content.Plot, path int) []plot.Surface {
	first := p.Land.Surface(path, 0)
	if !p.Land.Moving || p.Paths[path].Diverged() || p.Paths[path].BlewUp() {
		return []plot.Surface{first}
	}
	return []plot.Surface{first, p.Land.Surface(path, float64(p.Paths[path].Steps()))}
}

func deadUnitNote(p *content.Plot, surfaces []plot.Surface) []string {
	settings := p.Land.Scene.Surface
	var names []string
	for _, surface := range surfaces {
		for _, unit := range surface.DeadUnitMask(plot.NewGrid(settings)).Units {
			name := p.Names.Words(unit.Layer+1, unit.Unit)
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if names == nil {
		return nil
	}
	note := "Hatched: " + strings.Join(names, " or ") + " is off"
	if settings.Pattern != 0 {
		return []string{note + " for this pattern."}
	}
	if p.Land.Scene.HeightIsPenalised() {
		return []string{note + ", so only the penalty slopes there."}
	}
	return []string{note + ", so flat does not mean solved."}
}

// flatness is how a surface is flat along an axis. The zero value means that it is not.
type flatness struct {
	// format has a %s for the axis.
	format, reason string
}

// flatNotes says along which axes the surface is flat, and why.
func flatNotes(p *content.Plot, path int, ends []plot.Surface) (lines []string) {
	var records []nn.Record
	if lesson.MostCycles(p.Land.Scene) > 0 {
		for _, surface := range ends {
			records = append(records, surface.Record())
		}
	}
	x, y := p.Land.Scene.Plane()
	flats := []flatness{flatnessAlong(p, path, 0, x, records), flatnessAlong(p, path, 1, y, records)}
	names := []string{content.Plain(p.AxisNames[0]), content.Plain(p.AxisNames[1])}
	if flats[0] == flats[1] {
		names = []string{"both axes"}
	}
	for axis, name := range names {
		if flats[axis] != (flatness{}) {
			lines = append(lines, fmt.Sprintf(flats[axis].format, name)+": "+flats[axis].reason+".")
		}
	}
	return lines
}

func flatnessAlong(p *content.Plot, path, axis int, parameter nn.Parameter, records []nn.Record) flatness {
	if p.Land.Scene.HeightIsPenalised() && parameter.Input != nn.Bias { // so it slopes whatever the network does
		return flatness{}
	}
	height := p.Box.Z.Hi - p.Box.Z.Lo
	if p.Land.Scene.Surface.Z.Range != nil { // which says nothing of the network
		height = max(p.Span.Hi-p.Span.Lo, 1e-4*p.Span.Hi, 1e-30)
	}
	rise := p.Land.Rise(path, axis) / height
	idle := commonReason(records, parameter, p.Names.WhyIdle)
	switch {
	case rise < 1e-12:
		return flatness{"Flat along %s", cmp.Or(idle, "it has no effect on the loss")}
	case rise < 0.02:
		weak := commonReason(records, parameter, p.Names.WhyWeak)
		return flatness{"Nearly flat along %s", cmp.Or(weak, idle, "it has little effect on the loss")}
	case idle != "" && p.Land.Moving:
		return flatness{"Flat along %s at the ball", idle}
	}
	return flatness{}
}

// commonReason returns the one that holds in every record, or "".
func commonReason(records []nn.Record, p nn.Parameter, why func(*nn.Record, nn.Parameter) string) (reason string) {
	for i := range records {
		here := why(&records[i], p)
		if i > 0 && here != reason {
			return ""
		}
		reason = here
	}
	return reason
}
