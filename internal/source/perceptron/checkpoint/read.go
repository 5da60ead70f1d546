package checkpoint

import (
	"cmp"
	"fmt"

	"errorscape/internal/files/datafile"
	"errorscape/internal/plural"
	"errorscape/internal/source/perceptron/model"
)

// ReadAll reads the weights in each file, all of which must have the same layers. Unless wanted is nil, each file
// must also have its fingerprint there.
func ReadAll(paths, wanted []string) (all []model.Weights, fingerprints []string, err error) {
	if wanted == nil {
		wanted = make([]string, len(paths))
	}
	if len(wanted) != len(paths) {
		return nil, nil, fmt.Errorf("the scene has the fingerprints of %s, and there are %d; name them with --model",
			plural.Count(len(wanted), "checkpoint"), len(paths))
	}
	for i, path := range paths {
		weights, fingerprint, err := readWeights(path)
		err = cmp.Or(datafile.CheckFingerprint("model", path, fingerprint, wanted[i]), datafile.Error(path, err))
		all = append(all, weights)
		fingerprints = append(fingerprints, fingerprint)
		switch {
		case err != nil:
			return nil, nil, err
		case !weights.SameLayers(all[0]):
			return nil, nil, fmt.Errorf("checkpoints need the same layers: %s has %v, and %s has %v",
				datafile.Shown(paths[0]), all[0].Layers, datafile.Shown(path), weights.Layers)
		case i == 0 && len(weights.Params)*len(paths) > model.MostNumbers:
			return nil, nil, fmt.Errorf(
				"%d checkpoints of %d parameters are more than the limit of %d numbers; give fewer of them",
				len(paths), len(weights.Params), model.MostNumbers)
		}
	}
	return all, fingerprints, nil
}

func readWeights(path string) (weights model.Weights, fingerprint string, err error) {
	held, err := datafile.ReadArrays(path)
	if err != nil {
		return weights, held.Fingerprint, err
	}
	weights, err = model.ReadWeights(held.Arrays)
	return weights, held.Fingerprint, err
}
