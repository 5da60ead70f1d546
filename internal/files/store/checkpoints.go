package store

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"errorscape/internal/files/tensors"
	"errorscape/internal/source/perceptron/model"
)

func isPattern(name string) bool { return strings.ContainsAny(name, "*?[") }

// IsTensors reports whether a file is named as one of arrays.
func IsTensors(name string) bool { return hasEnding(name, ".safetensors", ".npz") || isTorchName(name) }

// isTorchName knows the endings that people give to the files of torch.save.
func isTorchName(name string) bool {
	isModelBin := hasEnding(name, ".bin") && strings.Contains(filepath.Base(name), "model")
	return isModelBin || hasEnding(name, ".pt", ".pth", ".ckpt", ".tar")
}

func hasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(name)))
}

// expand is the checkpoints that a file, a folder or a pattern stands for, in natural order, so that epoch10 follows
// epoch9. A pattern that reaches into several folders of checkpoints has a run for each.
func expand(path string) (runs [][]string, err error) {
	var found []string
	info, err := os.Stat(path)
	switch {
	case err != nil:
		found = matchingPattern(path)
	case info.IsDir():
		found = checkpointsIn(path)
	default:
		found = []string{path}
	}
	if len(found) == 0 {
		return nil, noCheckpoints(path)
	}
	slices.SortFunc(found, natural.Compare)
	runs = byHome(found)
	for _, run := range runs {
		for _, other := range run[1:] {
			if !saysOrder(run[0], other) {
				return nil, fmt.Errorf("the names %s and %s do not say which came first; "+
					"give a narrower pattern, or repeat --model in order", shown(run[0]), shown(other))
			}
		}
	}
	return runs, nil
}

func noCheckpoints(path string) error {
	for _, candidate := range append([]string{path}, matching(path, "*")...) {
		err := foreign(candidate)
		if isModelFormat(err) {
			return about(candidate, err)
		}
	}
	deeper := matching(path, "*/*")
	if i := slices.IndexFunc(deeper, IsTensors); i >= 0 {
		pattern := filepath.Join(shown(path), "*", filepath.Base(deeper[i]))
		return fmt.Errorf("%s has its weights in folders; name them with --model %s", shown(path), forShell(pattern))
	}
	return fmt.Errorf("%s has no .pt, .pth, .ckpt, .safetensors or .npz file", shown(path))
}

// checkpointsIn leaves PyTorch's files out of a folder that has weights in another format. They are then the same
// weights, or a trainer's other state.
func checkpointsIn(folder string) []string {
	var torch, others []string
	for _, path := range matching(folder, "*") {
		switch {
		case strings.HasPrefix(filepath.Base(path), "._"): // macOS keeps a file's attributes in these
		case isTorchName(path):
			torch = append(torch, path)
		case IsTensors(path):
			others = append(others, path)
		}
	}
	if torch == nil || slices.ContainsFunc(others, holdsWeights) {
		return others
	}
	return torch
}

func holdsWeights(path string) bool {
	_, _, err := readWeights(path)
	return err == nil
}

var (
	digitsPattern = regexp.MustCompile(`\d+`)
	metricPattern = regexp.MustCompile(`(?i)(loss|acc|accuracy)[-_= ]?\d+\.\d+`)
)

func withoutNumbers(name string) string { return digitsPattern.ReplaceAllString(name, "0") }

// saysOrder reports whether two names differ only in their numbers, and first in one that is not a loss or an accuracy.
func saysOrder(a, b string) bool {
	if withoutNumbers(a) != withoutNumbers(b) {
		return false
	}
	numbersOfB := digitsPattern.FindAllString(b, -1)
	for i, span := range digitsPattern.FindAllStringIndex(a, -1) {
		if a[span[0]:span[1]] != numbersOfB[i] {
			return !isMetric(a, span[0])
		}
	}
	return true
}

// isMetric reports whether the digits at an index are in a fraction with such a label as "val_loss=".
func isMetric(name string, index int) bool {
	for _, span := range metricPattern.FindAllStringIndex(name, -1) {
		if span[0] <= index && index < span[1] {
			return true
		}
	}
	return false
}

// matchingPattern reads as a pattern only what follows the last folder that exists.
func matchingPattern(pattern string) []string {
	fixed := filepath.Dir(pattern)
	for fixed != filepath.Dir(fixed) {
		_, err := os.Stat(fixed)
		if err == nil {
			break
		}
		fixed = filepath.Dir(fixed)
	}
	return matching(fixed, strings.TrimLeft(filepath.ToSlash(pattern[len(fixed):]), "/"))
}

// matching reads nothing in the folder's own name as a pattern.
func matching(folder, pattern string) []string {
	found, _ := fs.Glob(os.DirFS(folder), pattern) // a malformed pattern matches nothing
	for i := range found {
		found[i] = filepath.Join(folder, found[i])
	}
	return found
}

func readTensors(path string) (arrays map[string]tensors.Tensor, fingerprint string, err error) {
	err = foreign(path)
	if err != nil {
		return nil, "", err
	}
	held, err := ReadWhole(path, tensors.MostBytes)
	if err != nil {
		return nil, "", err
	}
	fingerprint = fingerprintOf(held)
	arrays, err = tensors.Parse(held)
	return arrays, fingerprint, err
}

func readWeights(path string) (weights model.Weights, fingerprint string, err error) {
	arrays, fingerprint, err := readTensors(path)
	if err != nil {
		return weights, fingerprint, err
	}
	weights, err = model.ReadWeights(arrays)
	return weights, fingerprint, err
}

// readCheckpoints reads the weights in each file, all of which must have the same layers, and the fingerprints
// that are wanted, if any are.
func readCheckpoints(paths, wanted []string) (all []model.Weights, fingerprints []string, err error) {
	if wanted == nil {
		wanted = make([]string, len(paths))
	}
	if len(wanted) != len(paths) {
		return nil, nil, fmt.Errorf("the scene has the fingerprints of %s, and there are %d; name them with --model",
			model.Count(len(wanted), "checkpoint"), len(paths))
	}
	for i, path := range paths {
		weights, fingerprint, err := readWeights(path)
		err = cmp.Or(checkFingerprint("model", path, fingerprint, wanted[i]), about(path, err))
		all = append(all, weights)
		fingerprints = append(fingerprints, fingerprint)
		switch {
		case err != nil:
			return nil, nil, err
		case !weights.SameLayers(all[0]):
			return nil, nil, fmt.Errorf("checkpoints need the same layers: %s has %v, and %s has %v",
				shown(paths[0]), all[0].Layers, shown(path), weights.Layers)
		case i == 0 && len(weights.Params)*len(paths) > model.MostNumbers:
			return nil, nil, fmt.Errorf(
				"%d checkpoints of %d parameters are more than the limit of %d numbers; give fewer of them",
				len(paths), len(weights.Params), model.MostNumbers)
		}
	}
	return all, fingerprints, nil
}
