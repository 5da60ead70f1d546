package gridfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
)

// arrays holds the arrays of one file, by name.
type arrays map[string]tensors.Tensor

// JobPrefix starts the names of arrays that belong to the program which wrote a file. The reader passes over them.
const JobPrefix = "job_"

// FromArrays takes heights beside their coordinates, as lists or as a meshgrid in either indexing, or a matrix alone.
// Lists with no y are a line. Each array of [PathKeys] has a row of x, y and perhaps the height for each step.
func FromArrays(file map[string]tensors.Tensor) (Metrics, error) {
	a := arrays(maps.Clone(file))
	maps.DeleteFunc(a, func(name string, _ tensors.Tensor) bool { return strings.HasPrefix(name, JobPrefix) })
	if a.areWeights() {
		return nil, errors.New("this holds a model's weights, and no grid; give it as --model, with its --data")
	}
	details, err := a.takeDetails()
	if err != nil {
		return nil, err
	}
	attributes, err := a.takeAttributes()
	if err != nil {
		return nil, err
	}
	remarks, err := a.takeRemarks()
	if err != nil {
		return nil, err
	}
	l, err := a.layout()
	if err != nil {
		return nil, err
	}
	l.details = details
	l.attributes = attributes
	l.remarks = remarks
	return l.build()
}

// areWeights is true of a model's usual names, and of W1 beside b1.
func (a arrays) areWeights() bool {
	_, hasBias := a["b1"]
	return !slices.ContainsFunc(a.names(), IsLoss) && slices.ContainsFunc(a.names(), func(name string) bool {
		numbered := hasBias && strings.EqualFold(name, "w1")
		return numbered || strings.HasSuffix(name, "weight") || strings.Contains(name, "kernel") ||
			strings.HasPrefix(name, "coefs")
	})
}

func (a arrays) names() []string { return slices.Sorted(maps.Keys(a)) }

// take removes an array of a name in any letter case.
func (a arrays) take(name string) (t tensors.Tensor, found bool) {
	for own, t := range a {
		if strings.EqualFold(own, name) {
			delete(a, own)
			return t, true
		}
	}
	return t, false
}

func (a arrays) takeAttributes() (map[string]string, error) {
	attributes := map[string]string{}
	for _, key := range []string{XNameKey, YNameKey} {
		if t := a[key]; t.IsText() && t.Count() == 1 {
			texts, err := t.Strings()
			if err != nil {
				return nil, fmt.Errorf("the array %s: %w", key, err)
			}
			attributes[key] = texts[0]
			delete(a, key)
		}
	}
	if t := a[ComputedKey]; t.IsNumeric() && slices.Equal(t.Shape, []int{2}) {
		counts, err := a.values(ComputedKey)
		if err != nil {
			return nil, err
		}
		attributes[ComputedKey] = fmt.Sprintf("%vx%v", counts[0], counts[1])
		delete(a, ComputedKey)
	}
	return attributes, nil
}

// values refuses an array that is too large before it is unpacked.
func (a arrays) values(name string) ([]float64, error) {
	t, shape := a[name], a.shape(name)
	if t.Count() > MostSamples*MostSamples || len(shape) > 1 && slices.Max(shape) > MostSamples {
		return nil, fmt.Errorf("a grid has at most %d samples along each axis, and %s", MostSamples, a.sized(name))
	}
	values, err := t.Values()
	if err != nil {
		return nil, fmt.Errorf("the array %.40q: %w", name, err)
	}
	return values, nil
}

// shape leaves out the dimensions of size 1.
func (a arrays) shape(name string) []int { return tensors.Squeezed(a[name].Shape...) }

func (a arrays) sized(name string) string {
	if name == tensors.Unnamed {
		return "the array is " + tensors.Sizes(a[name].Shape...)
	}
	return fmt.Sprintf("%.40q is %s", name, tensors.Sizes(a[name].Shape...))
}

// ofDimensions lists the numeric arrays that have so many, the likeliest heights first.
func (a arrays) ofDimensions(count int, but ...string) []string {
	names := slices.DeleteFunc(a.names(), func(name string) bool {
		return !a[name].IsNumeric() || len(a.shape(name)) != count || slices.Contains(but, name)
	})
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	return names
}

func (a arrays) noGrid() error {
	var sizes []string
	for _, name := range a.names() {
		sizes = append(sizes, a.sized(name))
	}
	return fmt.Errorf("a grid has the arrays x, y and loss, as in numpy.savez(path, x=x, y=y, loss=loss); here %s; %s",
		strings.Join(table.Abridged(sizes), ", "), asData)
}

func (a arrays) layout() (l layout, err error) {
	x, y, named := a.namedAxes()
	if !named {
		return a.unnamedLayout()
	}
	heights := a.ofDimensions(2, x, y)
	if len(heights) == 0 && len(a.shape(x)) == 1 {
		heights = a.ofDimensions(1, x, y)
	}
	heights = slices.DeleteFunc(heights, func(name string) bool {
		return stem(name) == stem(x) || stem(name) == stem(y)
	})
	if len(heights) == 0 {
		return l, a.noGrid()
	}
	l, err = a.place(x, y, heights[0])
	if err != nil {
		return l, err
	}
	return a.withMetrics(l, heights, x, y), nil
}

// withMetrics adds the arrays that are shaped like the first of some, and notes all that are not used.
func (a arrays) withMetrics(l layout, heights []string, axes ...string) layout {
	var unused []string
	for _, name := range a.names() {
		switch {
		case slices.Contains(heights, name) && slices.Equal(a.shape(name), a.shape(heights[0])):
			l.metrics = append(l.metrics, metric{name, func() ([]float64, error) { return a.values(name) }})
		case !slices.Contains(axes, name):
			unused = append(unused, name)
		}
	}
	if unused != nil {
		l.notes = append(l.notes, "the other arrays are left out: "+listed(unused))
	}
	return l
}
