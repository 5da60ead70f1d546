// Package checkpoint finds a model's checkpoints in folders and patterns, and sorts them into named runs.
package checkpoint

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"errorscape/internal/files/datafile"

	"github.com/maruel/natural"
)

// expand lists the checkpoints that a file, a folder or a pattern stands for, in natural order, so that epoch10 follows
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
					"give a narrower pattern, or repeat --model in order",
					datafile.Shown(run[0]), datafile.Shown(other))
			}
		}
	}
	return runs, nil
}

func noCheckpoints(path string) error {
	for _, candidate := range append([]string{path}, datafile.Glob(path, "*")...) {
		if err := datafile.Foreign(candidate); datafile.IsModelFormat(err) {
			return datafile.Error(candidate, err)
		}
	}
	deeper := datafile.Glob(path, "*/*")
	if i := slices.IndexFunc(deeper, datafile.IsTensors); i >= 0 {
		pattern := filepath.Join(datafile.Shown(path), "*", filepath.Base(deeper[i]))
		return fmt.Errorf("%s has its weights in folders; name them with --model %s",
			datafile.Shown(path), datafile.ForShell(pattern))
	}
	return fmt.Errorf("%s has no .pt, .pth, .ckpt, .safetensors or .npz file", datafile.Shown(path))
}

// checkpointsIn leaves PyTorch's files out of a folder that has weights in another format. They are then the same
// weights, or a trainer's other state.
func checkpointsIn(folder string) []string {
	var torch, others []string
	for _, path := range datafile.Glob(folder, "*") {
		switch {
		case strings.HasPrefix(filepath.Base(path), "._"): // macOS keeps a file's attributes in these
		case datafile.IsTorchName(path):
			torch = append(torch, path)
		case datafile.IsTensors(path):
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
		if _, err := os.Stat(fixed); err == nil {
			break
		}
		fixed = filepath.Dir(fixed)
	}
	return datafile.Glob(fixed, strings.TrimLeft(filepath.ToSlash(pattern[len(fixed):]), "/"))
}
