package gridjob

import (
	"fmt"
	"slices"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/source/remote"
)

// run is one that has its places on the plane.
type run struct {
	remote.Run
	name string
}

// measureRuns finds each metric at the checkpoints, and on the way between them.
func (j *job) measureRuns() error {
	paths := make([][]gridfile.Path, len(j.Model.Metrics))
	for index, r := range j.runs {
		var steps [][]float64
		var between [][][]float64
		for step, checkpoint := range r.Checkpoints {
			j.console.status(fmt.Sprintf("Run %d: checkpoint %d of %d", index+1, step+1, len(r.Checkpoints)))
			values, err := j.Model.Measure(checkpoint)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(values, table.Unfit) {
				j.console.note(fmt.Sprintf("Run %d is left out from checkpoint %d, which overflows.", index+1, step+1))
				break
			}
			steps = append(steps, values)
			if step == 0 {
				continue
			}
			cuts, err := j.Model.MeasureStep(r.Run, step-1)
			if err != nil {
				return err
			}
			between = append(between, cuts)
		}
		for metric := range paths {
			if steps != nil {
				paths[metric] = append(paths[metric], r.path(metric, steps, between))
			}
		}
	}
	j.paths = paths
	return nil
}

// path takes one metric from all that were measured at each step, and at each cut between two steps.
func (r run) path(metric int, steps [][]float64, between [][][]float64) gridfile.Path {
	path := gridfile.Path{Name: r.name, Projected: &r.Leaves, Checkpoints: true}
	for step, values := range steps {
		path.Steps = append(path.Steps, []float64{r.Places[step][0], r.Places[step][1], values[metric]})
	}
	for step, cuts := range between {
		var passage gridfile.Passage
		for _, values := range cuts {
			passage.Heights = append(passage.Heights, values[metric])
		}
		if r.Pieces[step] == 0 || slices.ContainsFunc(passage.Heights, table.Unfit) {
			passage = gridfile.Passage{Unknown: true}
		}
		path.Passages = append(path.Passages, passage)
	}
	return path
}
