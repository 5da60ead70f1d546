package gridjob

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/source/adaptive"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/remote"
	"errorscape/internal/teach/notation"
)

// layOut chooses the plane or the line, and the samples on it.
func (j *job) layOut() (err error) {
	if j.source, err = j.chooseSource(); err != nil {
		return err
	}
	if j.Directions == line {
		j.marks = []gridfile.Mark{{Name: nameOf(j.Models, 0)}, {Name: nameOf(j.Models, 1), X: 1}}
		if j.X == nil {
			j.X = []float64{plane.LineFrom, plane.LineTo}
		}
		j.grid = adaptive.NewGrid(plot.Linspace(j.X[0], j.X[1], j.Grid[0]), []float64{0}, len(j.Model.Metrics))
		return nil
	}
	anchors, err := j.project()
	if err != nil {
		return err
	}
	described := source.Plane{Basis: j.source.Basis, Frame: j.source.Frame, Anchors: anchors}
	if described.Basis == source.FramedBasis && len(j.runs) > 0 { // which a frame need not hold
		described.Basis = source.PrincipalBasis
	}
	x, y := plot.RangesAround(described)
	if j.X != nil {
		x = j.X
	}
	if j.Y != nil {
		y = j.Y
	}
	columns, rows := plot.Linspace(x[0], x[1], j.Grid[0]), plot.Linspace(y[0], y[1], j.Grid[1])
	j.grid = adaptive.NewGrid(columns, rows, len(j.Model.Metrics))
	return nil
}

// chooseSource first reports on the weights that it starts from, since the rest may take long.
func (j *job) chooseSource() (*remote.Source, error) {
	m := &j.Model
	switch j.Directions {
	case line, through:
		anchors := j.anchors()
		if err := j.reportModels(anchors); err != nil {
			return nil, err
		}
		if j.Directions == line {
			return m.Between(anchors[0], anchors[1]), nil
		}
		return m.Through([3]int(anchors))
	case principal:
		centre, err := j.reportBestEnd()
		if err != nil {
			return nil, err
		}
		return m.Principal(centre, vectorsOf(j.Runs), j.Seed)
	}
	own, err := m.Measure(remote.Own)
	if err != nil {
		return nil, err
	}
	if err := j.reportCentre("the model as given", own); err != nil {
		return nil, err
	}
	switch j.Directions {
	case hessian:
		return j.sharpest()
	case given:
		return m.Along(remote.Own, j.Given[0], j.Given[1]), nil
	}
	return m.Random(remote.Own, j.Seed)
}

func (j *job) sharpest() (*remote.Source, error) {
	products := 0
	s, err := j.Model.Sharpest(func() {
		products++
		j.console.status(fmt.Sprintf("Finding the sharpest directions: %d products with the Hessian", products))
	})
	if err == nil {
		j.console.note(fmt.Sprintf("The largest eigenvalues: %.4g and %.4g.", s.Eigenvalues[0], s.Eigenvalues[1]))
	}
	return s, err
}

func (j *job) reportModels(vectors []int) error {
	for i, vector := range vectors {
		values, err := j.Model.Measure(vector)
		if err != nil {
			return err
		}
		j.console.note(fmt.Sprintf("Model %d: %s.", i+1, j.spell(values, 6)))
	}
	return nil
}

// reportBestEnd returns the last checkpoint of the run that ends at the lowest loss.
func (j *job) reportBestEnd() (vector int, _ error) {
	var best []float64
	var name string
	for _, run := range j.Runs {
		end := run.Vectors[len(run.Vectors)-1]
		values, err := j.Model.Measure(end)
		if err != nil {
			return 0, err
		}
		if best == nil || table.Unfit(best[0]) || values[0] < best[0] {
			vector, best, name = end, values, run.Name
		}
	}
	return vector, j.reportCentre(strings.TrimSuffix("the last checkpoint of "+name, " of "), best)
}

func (j *job) reportCentre(name string, values []float64) error {
	j.console.note(fmt.Sprintf("At the centre: %s, for %s.", j.spell(values, 6), name))
	j.score = fmt.Sprintf("Centred on %s: %s", name, j.spell(values, 3))
	if table.Unfit(values[0]) {
		return errors.New("the loss at the centre is not a finite number; check the model, the data and the loss")
	}
	return nil
}

// spell lists every metric with its value.
func (j *job) spell(values []float64, digits int) string {
	var phrases []string
	for i, metric := range j.Model.Metrics {
		value := fmt.Sprintf("%.*g", digits, values[i])
		if metric.Rate {
			value = notation.Percentage(values[i])
		}
		phrases = append(phrases, metric.Name+" "+value)
	}
	return strings.Join(phrases, ", ")
}

// project places the models and the runs on the plane, and returns all their places.
func (j *job) project() (places [][2]float64, _ error) {
	all := slices.Concat(j.Models, j.Runs)
	projected, err := j.source.Project(vectorsOf(all))
	for i, own := range projected {
		places = append(places, own.Places...)
		if isPath(all[i]) {
			j.runs = append(j.runs, run{own, all[i].Name})
			continue
		}
		name := nameOf(all, i)
		if own.Leaves {
			name += " (projected)"
		}
		j.marks = append(j.marks, gridfile.Mark{Name: name, X: own.Places[0][0], Y: own.Places[0][1]})
	}
	return places, err
}

func nameOf(models []Named, index int) string {
	return cmp.Or(models[index].Name, fmt.Sprint("Model ", index+1))
}
