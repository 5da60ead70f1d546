package contourmap

import (
	"image/color"
	"slices"

	"errorscape/internal/draw"
)

// line is an isoline whose paint changes along it.
type line struct {
	width  float32
	within tolerance
	// paintAt is given the paint so far, which it may keep so that a line is not cut into crumbs.
	paintAt func(edge int32, before color.NRGBA) color.NRGBA
	// paths has the stretches in each of the paints.
	paints []color.NRGBA
	paths  []draw.Path
}

func plainPaint(paint color.NRGBA) func(int32, color.NRGBA) color.NRGBA {
	return func(int32, color.NRGBA) color.NRGBA { return paint }
}

// add takes the parts of a ring that follow no rim.
func (l *line) add(r ring) {
	// A point's paint is that of the segment after it.
	paints := make([]color.NRGBA, len(r))
	var paint color.NRGBA
	for i, point := range r {
		if point.edge != noEdge && r[(i+1)%len(r)].edge != noEdge {
			paint = l.paintAt(point.edge, paint)
			paints[i] = paint
		}
	}
	start := slices.IndexFunc(paints, func(other color.NRGBA) bool { return other != paints[len(r)-1] })
	if start < 0 {
		l.addStretch(r, true, paints[0])
		return
	}
	r, paints = slices.Concat(r[start:], r[:start+1]), slices.Concat(paints[start:], paints[:start])
	first := 0
	for i := 1; i < len(r); i++ {
		if i == len(paints) || paints[i] != paints[first] {
			l.addStretch(r[first:i+1], false, paints[first])
			first = i
		}
	}
}

func (l *line) addStretch(points ring, closed bool, paint color.NRGBA) {
	if paint.A == 0 {
		return
	}
	contour := l.within.simplified(points, closed)
	if len(contour.Points) < 2 {
		return
	}
	index := slices.Index(l.paints, paint)
	if index < 0 {
		index = len(l.paints)
		l.paints, l.paths = append(l.paints, paint), append(l.paths, nil)
	}
	l.paths[index] = append(l.paths[index], contour)
}

func (l *line) strokes() (list draw.List) {
	for i, path := range l.paths {
		list = append(list, stroked(path, l.paints[i], l.width)...)
	}
	return list
}
