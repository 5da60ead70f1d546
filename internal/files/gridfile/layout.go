package gridfile

import (
	"fmt"
	"slices"
)

// metric is a file's name for some heights, and a way to read one for each of its points.
type metric struct {
	name   string
	values func() ([]float64, error)
}

// layout is what a file holds, whichever way it holds it.
type layout struct {
	points
	axisNames [2]string
	metrics   []metric
	notes     []string
	// attributes is those that [Description] writes.
	attributes map[string]string
	remarks    Remarks
	// details has those of the first metric, and then those of the others that have [MetricKeys].
	details []details
}

// build leaves out, with a note, any metric but the first that has no surface.
func (l layout) build() (all Metrics, err error) {
	shared, err := l.axes()
	if err != nil {
		return nil, err
	}
	if len(l.metrics)*len(shared.X)*shared.rows() > mostHeights {
		return nil, fmt.Errorf("its %d metrics are more than the limit of %d heights in all",
			len(l.metrics), mostHeights)
	}
	slices.SortStableFunc(l.metrics, func(a, b metric) int { return rank(a.name) - rank(b.name) })
	for i, m := range l.metrics {
		g := shared
		g.Names = [3]string{axisLabel(l.axisNames[0], "x"), axisLabel(l.axisNames[1], "y"), axisLabel(m.name, "loss")}
		values, err := m.values()
		if err == nil {
			g.Heights, err = l.heights(g, values)
		}
		switch {
		case err != nil && i == 0:
			return nil, err
		case err != nil:
			l.notes = append(l.notes, fmt.Sprintf("%.40q is no surface, and is left out", m.name))
		default:
			l.annotate(&g, m.name, i == 0)
			all = append(all, &g)
		}
	}
	if err := all.describe(l.attributes); err != nil {
		return nil, err
	}
	if len(all) > 1 {
		l.notes = append(l.notes, "--height chooses among "+listed(all.Names())+", and the first is the default")
	}
	for _, g := range all {
		g.Notes = l.notes
	}
	return all, nil
}

// annotate gives a grid the file's remarks, and the details of the metric whose array has a name.
func (l layout) annotate(g *Grid, array string, first bool) {
	own := detailsOf(l.details, array, first)
	if own.name != "" {
		g.Names[2] = axisLabel(own.name, "loss")
	}
	g.Remarks = l.remarks
	g.Remarks.Rate = own.rate || g.seemsRate()
	if !g.IsLine() {
		g.Paths = own.paths
	}
}
