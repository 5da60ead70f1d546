package stored

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"errorscape/internal/table"
)

// Metrics is a grid for each thing that a file measures, all over the same points. The first is shown by default.
type Metrics []*Grid

// Metric names what a grid's heights are.
func (g *Grid) Metric() string { return cmp.Or(g.Names[2], "Loss") }

// IsLoss is false of a metric whose name says that it is something else, such as an accuracy.
func IsLoss(metric string) bool { return rank(metric) < unranked }

// Names lists the metrics.
func (m Metrics) Names() (names []string) {
	for _, g := range m {
		names = append(names, g.Metric())
	}
	return names
}

// Find is the metric of a name, or of a name's first word, in any letter case. With no name it is the first.
func (m Metrics) Find(name string) (*Grid, error) {
	for _, is := range []func(own string) bool{
		func(own string) bool { return name == "" || own == name },
		func(own string) bool { return strings.EqualFold(own, name) },
	} {
		if i := slices.IndexFunc(m.Names(), is); i >= 0 {
			return m[i], nil
		}
	}
	if first, _, _ := strings.Cut(m[0].Metric(), " "); len(m) == 1 && strings.EqualFold(first, name) {
		return m[0], nil
	}
	return nil, fmt.Errorf("the grid has no metric %.40q; it has %s", name, listed(m.Names()))
}

func listed(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	return strings.Join(table.Abridged(quoted), ", ")
}

const unranked = 4

// rank is lower for a name that is likelier to be that of the height.
func rank(name string) int {
	switch name = strings.ToLower(name); {
	case name == "loss":
		return 0
	case slices.Contains([]string{"z", "zz", "zs", "height", "heights", "losses", "cost", "arr_2", "tss"}, name):
		return 1
	case strings.Contains(name, "loss") && strings.Contains(name, "train"):
		return 2
	case strings.Contains(name, "loss"):
		return 3
	}
	return unranked
}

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
}

// build leaves out, with a note, any metric but the first that has no surface.
func (l layout) build() (all Metrics, err error) {
	shared, err := l.axes()
	if err != nil {
		return nil, err
	}
	if len(l.metrics)*len(shared.X)*len(shared.Y) > mostHeights {
		return nil, fmt.Errorf("its %d metrics are more than the limit of %d heights in all", len(l.metrics), mostHeights)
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
			all = append(all, &g)
		}
	}
	if err := all.describe(l.attributes); err != nil {
		return nil, err
	}
	if len(all) > 1 {
		l.notes = append(l.notes, "--height chooses among "+listed(all.Names()))
	}
	for _, g := range all {
		g.Notes = l.notes
	}
	return all, nil
}

// axisLabel is empty for a name that says no more than the usual one.
func axisLabel(name, usual string) string {
	if strings.EqualFold(name, usual) || strings.HasPrefix(name, "arr_") {
		return ""
	}
	printable := strings.FieldsFunc(strings.ToValidUTF8(name, "\ufffd"), unicode.IsControl)
	return fmt.Sprintf("%.200s", strings.Join(printable, " "))
}

// Description is what a saved grid records beside its numbers.
type Description struct {
	// Names is those of x, y and the metric.
	Names [3]string
	// Computed is how many samples along x and y were really computed.
	Computed [2]int
}

// The keys of a description: arrays in an .npz, and key=value cells after the header of a CSV.
const (
	XNameKey    = "x_name"
	YNameKey    = "y_name"
	MetricKey   = "metric"
	ComputedKey = "computed"
)

// NameKeys is the keys of [Description.Names].
func NameKeys() [3]string { return [3]string{XNameKey, YNameKey, MetricKey} }

func (m Metrics) describe(attributes map[string]string) error {
	var computed [2]int
	if text, given := attributes[ComputedKey]; given {
		nx, ny, _ := strings.Cut(text, "x")
		computed[0], _ = strconv.Atoi(nx) // an error leaves 0
		computed[1], _ = strconv.Atoi(ny)
		if min(computed[0], computed[1]) < 1 || max(computed[0], computed[1]) > MostSamples {
			return fmt.Errorf("%s should count the samples along x and y; found %.40q", ComputedKey, text)
		}
	}
	for i, g := range m {
		g.Computed = computed
		for axis, key := range NameKeys() {
			if name, given := attributes[key]; given && (key != MetricKey || i == 0) {
				g.Names[axis] = axisLabel(name, [...]string{"x", "y", "loss"}[axis])
			}
		}
	}
	return nil
}
