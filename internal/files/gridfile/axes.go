package gridfile

import (
	"errors"
	"fmt"
	"slices"
)

// namedAxes prefers a meshgrid to lists, since it settles which way the heights run.
func (a arrays) namedAxes() (x, y string, found bool) {
	names := append(a.ofDimensions(2), a.ofDimensions(1)...)
	i, j, found := usualAxes(names)
	if !found {
		return "", "", false
	}
	return names[i], names[j], true
}

// unnamedLayout takes axes of any name where their shapes or their numbers settle which is which.
func (a arrays) unnamedLayout() (l layout, err error) {
	matrices, lists := a.ofDimensions(2), a.ofDimensions(1)
	if len(matrices) == 0 {
		return a.lineLayout()
	}
	shape := a.shape(matrices[0])
	if len(a) == 1 {
		if l, listsPoints := a.pointsIn(matrices[0]); listsPoints {
			return l, nil
		}
	}
	ofLength := func(length int) []string {
		return slices.DeleteFunc(slices.Clone(lists), func(name string) bool { return a[name].Count() != length })
	}
	xs, ys := ofLength(shape[1]), ofLength(shape[0])
	if len(xs)+len(ys) == 0 && len(matrices) > 2 {
		xs, ys, err = a.meshgrids(matrices)
		if err != nil {
			return l, err
		}
	}
	switch {
	case len(xs)+len(ys) == 0 && (len(a) == 1 || IsLoss(matrices[0])):
		if _, err := a.values(matrices[0]); err != nil {
			return l, err
		}
		l.points = matrix(counting(shape[1]), counting(shape[0]))
		l.axisNames = [2]string{"Column", "Row"}
		l.notes = []string{countedNote}
		return a.withMetrics(l, matrices), nil
	case len(xs) == 2 && slices.Equal(xs, ys):
		return l, ambiguousSquare(xs[0], matrices[0])
	case len(xs) != 1 || len(ys) != 1 || xs[0] == ys[0]:
		return l, a.noGrid()
	}
	heights := a.ofDimensions(2, xs[0], ys[0])
	l, err = a.place(xs[0], ys[0], heights[0])
	if err != nil {
		return l, err
	}
	return a.withMetrics(l, heights, xs[0], ys[0]), nil
}

// pointsIn reads a narrow matrix as a list of points, if they make a grid or it is too narrow to be one itself.
func (a arrays) pointsIn(name string) (l layout, listsPoints bool) {
	const mostLists, longestOfThree = 8, 12
	shape := a.shape(name)
	count, length := slices.Min(shape), slices.Max(shape)
	if count < 3 || count > mostLists || length > MostSamples*MostSamples {
		return l, false
	}
	values, err := a[name].Values()
	if err != nil { // which comes again
		return l, false
	}
	lists := slices.Collect(slices.Chunk(values, length))
	if shape[0] == length {
		lists = make([][]float64, count)
		for i, value := range values {
			lists[i%count] = append(lists[i%count], value)
		}
	}
	l = listsLayout(lists)
	return l, l.fillsGrid() || count == 3 && length > longestOfThree
}

// meshgrids finds the matrices that vary only along their rows, and those that vary only down their columns.
func (a arrays) meshgrids(matrices []string) (xs, ys []string, err error) {
	const mostTried = 8
	for _, name := range matrices[:min(len(matrices), mostTried)] {
		values, err := a.values(name)
		if err != nil {
			return nil, nil, err
		}
		width := a.shape(name)[1]
		along, down := !IsLoss(name), !IsLoss(name)
		for i, value := range values {
			along = along && value == values[i%width]
			down = down && value == values[i-i%width]
		}
		if along && !down {
			xs = append(xs, name)
		} else if down && !along {
			ys = append(ys, name)
		}
	}
	return xs, ys, nil
}

// place works out the coordinates of each of the heights.
func (a arrays) place(x, y, height string) (l layout, err error) {
	for axis, name := range []string{x, y} {
		if stem(name) != "x" && stem(name) != "y" {
			l.axisNames[axis] = name
		}
	}
	xShape, yShape, shape := a.shape(x), a.shape(y), a.shape(height)
	meshed := slices.Equal(xShape, shape) && slices.Equal(yShape, shape)
	rowsAreY := slices.Equal(slices.Concat(yShape, xShape), shape)
	rowsAreX := slices.Equal(slices.Concat(xShape, yShape), shape)
	switch {
	case len(shape) == 1 && !meshed && a[x].Count()*a[y].Count() == shape[0]:
		return l, fmt.Errorf("%.40q is flat, and it is ambiguous whether x or y varies fastest; "+
			"reshape it to a row for each y", height)
	case !meshed && !rowsAreY && !rowsAreX:
		return l, fmt.Errorf("these arrays are no grid: %s, %s and %s; it should have a row for each y; %s",
			a.sized(x), a.sized(y), a.sized(height), asData)
	case !meshed && !rowsAreY && x == "xcoordinates":
		// That program fills an array of this shape in the other order.
		return l, errors.New("these are loss-landscape's arrays, whose shape does not say how they were filled; " +
			"convert its .h5 file with the script from: errorscape script convert_h5")
	}
	xs, err := a.values(x)
	if err != nil {
		return l, err
	}
	ys, err := a.values(y)
	if err != nil {
		return l, err
	}
	// A sparse meshgrid keeps x as a column if its indexing is "ij".
	sparse := slices.Equal(a[x].Shape, []int{len(xs), 1}) && slices.Equal(a[y].Shape, []int{1, len(ys)})
	switch {
	case meshed:
		l.points = pairs(xs, ys, func(i int) string { return fmt.Sprintf("element %d", i) })
	case rowsAreX && (sparse || !rowsAreY):
		l.points = matrix(ys, xs).swapped()
		l.notes = []string{"by its shape, it has a row for each x"}
	case rowsAreX && stem(x) != "x" && len(a[x].Shape) == 1:
		return l, ambiguousSquare(x, height)
	case rowsAreX && height != "loss":
		l.points = matrix(xs, ys)
		l.notes = []string{"it is square, and is taken to have a row for each y"}
	default:
		l.points = matrix(xs, ys)
	}
	return l, nil
}

func ambiguousSquare(axis, height string) error {
	return fmt.Errorf("it is ambiguous whether %.40q runs along the rows of %.40q or down its columns; "+
		"call the one that runs along a row x and the other y, or save the meshgrid", axis, height)
}
