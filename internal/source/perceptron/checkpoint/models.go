package checkpoint

import (
	"fmt"
	"slices"

	"errorscape/internal/plural"
	"errorscape/internal/scene"
)

// MostModels is how many a plane can pass through.
const MostModels = 3

// Found is a scene's checkpoints, grouped in two ways. Both have them all, in the same order.
type Found struct {
	Runs []scene.Run
	// Models has a run for each model that is to be compared, which ends with its weights. It is nil unless there are
	// two or three.
	Models []scene.Run
	// counted says what there is instead.
	counted string
}

// CheckModels refuses checkpoints that no line or plane can be laid through.
func (f Found) CheckModels() error {
	if f.Models != nil {
		return nil
	}
	return fmt.Errorf("the directions \"through\" need two models for a line, or three for a plane, and there %s; "+
		"give --model once for each file or run", f.counted)
}

// newFound names the runs, and the models in them.
func newFound(runs []run, n namer) Found {
	found := Found{Runs: n.named(runs)}
	switch models := modelsAmong(runs); {
	case len(models) == 0:
		found.counted = "are none"
	case len(models) > MostModels:
		found.counted = fmt.Sprintf("are %d", len(models))
	case len(models) > 1:
		found.Models = n.named(models)
	case len(models[0].Weights) > 1:
		found.counted = "is one run of " + plural.Count(len(models[0].Weights), "checkpoint")
	default:
		found.counted = "is one"
	}
	return found
}

// modelsAmong takes each file for a model if there are few enough, or if it was listed by itself. Any other run
// stands for its end.
func modelsAmong(runs []run) (models []run) {
	files := 0
	for _, r := range runs {
		files += len(r.Weights)
	}
	for _, r := range runs {
		if len(r.Weights) == 1 || files > MostModels && !r.loose {
			models = append(models, r)
		} else {
			models = append(models, r.apart()...)
		}
	}
	return models
}

// apart makes a run of each checkpoint. They are named after their files if those differ, and else after their folders.
func (r run) apart() (singles []run) {
	var stems []string
	for _, path := range r.Weights {
		single := run{Run: scene.Run{Weights: []string{path}}}
		singles = append(singles, single)
		stems = append(stems, single.stem())
	}
	if len(slices.Compact(slices.Sorted(slices.Values(stems)))) == len(stems) {
		for i := range singles {
			singles[i].Name = stems[i]
		}
	}
	return singles
}
