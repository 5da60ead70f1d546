package perceptron

import (
	"errorscape/internal/source"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
)

// solution is one of the models that a plane or a line passes through.
type solution struct {
	name   string
	params []float64
	scores scores
}

// solutionsOf is for a model whose runs are [checkpoint.Found.Models].
func solutionsOf(m *model.Model) (solutions []solution) {
	for _, run := range m.Runs {
		solutions = append(solutions, solution{run.Name, run.End(), scoresOf(m, run.End())})
	}
	return solutions
}

// report gives the scores for users to hold against their own. Penalty follows the training loss.
func (s solution) report(m *model.Model, penalty string) string {
	return "At " + s.name + ": " + s.scores.report(m, penalty) + "."
}

// chooseThrough lays the plane through three models. Its centre is the best of them, and its origin the first.
func (p *projection) chooseThrough(m *model.Model) (err error) {
	p.solutions = solutionsOf(m)
	p.Plane, p.places, err = plane.Through(p.solutions[0].params, p.solutions[1].params, p.solutions[2].params)
	if err != nil {
		return err
	}
	p.centre.X, p.centre.Y = p.places[m.Best][0], p.places[m.Best][1]
	p.frame = plane.FrameAround(p.places)
	return nil
}

// Marks implements [source.Marked].
func (s *Source) Marks() (marks []source.Mark) {
	p := s.projection
	for i, own := range p.solutions {
		point := source.Point{X: p.places[i][0], Y: p.places[i][1], Loss: s.heightOf(own.scores, own.params)}
		marks = append(marks, source.Mark{Name: own.name, Point: point})
	}
	return marks
}
