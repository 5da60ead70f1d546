package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
)

// The names that the arrays of inputs and of targets have, alone or with the word train.
const (
	inputArrays  = "x xs data inputs input features images image"
	targetArrays = "y ys t targets target labels label outputs output classes"
)

// WithArrays takes its data from an array of inputs and one of targets, which Targets may name.
// A row's inputs are flattened, and its columns are called X[0], X[1] and so on. A lone array is a table with no
// header.
func (r Recipe) WithArrays(file map[string]tensors.Tensor) (_ Recipe, err error) {
	if _, lone := file[tensors.Unnamed]; lone {
		r.Data, err = tableOf(file, tensors.Unnamed)
		return r, err
	}
	input, target, err := chooseArrays(file, r.Targets)
	if err != nil {
		return r, err
	}
	r.Data, err = tableOf(file, input, target)
	if err != nil {
		return r, err
	}
	r.Targets = columnNames(target, file[target])
	r.arrayColumns = r.Data.Names
	if others := without(slices.Sorted(maps.Keys(file)), []string{input, target}); len(others) > 0 {
		r.Data.Notes = append(r.Data.Notes, "the other arrays are left out: "+listedNames(others))
	}
	return r, nil
}

// TestArrays is the table of a test set's arrays, beside training data that had an array of inputs and one of targets
// too. It prefers those of the test part, so that one file can hold both. Named is as the recipe's Targets were.
func (r Recipe) TestArrays(file map[string]tensors.Tensor, named []string) (*table.Table, error) {
	if _, lone := file[tensors.Unnamed]; lone {
		return tableOf(file, tensors.Unnamed)
	}
	if r.arrayColumns == nil {
		return nil, errors.New("this has arrays of inputs and targets, and the training data is a table; " +
			"save both in one way")
	}
	if len(named) == 0 || partOf(named[0]) != "" {
		named = arraysCalled(slices.Sorted(maps.Keys(file)), targetArrays, "test", "val", "valid", "validation", "")
	}
	if len(named) > 1 {
		return nil, fmt.Errorf("the targets may be any of %s; keep only one", listedNames(named))
	}
	input, target, err := chooseArrays(file, named)
	if err != nil {
		return nil, err
	}
	t, err := tableOf(file, input, target)
	if err != nil {
		return nil, err
	}
	got := [2]int{t.Width(), len(columnNames(target, file[target]))}
	if want := [2]int{len(r.arrayColumns), len(r.Targets)}; got != want {
		return nil, fmt.Errorf("a row has %d inputs and %d targets, and one of the training data has %d and %d",
			got[0]-got[1], got[1], want[0]-want[1], want[1])
	}
	t.Names = r.arrayColumns
	t.Notes = append(t.Notes, "from the arrays "+listedNames([]string{input, target}))
	return t, nil
}

func listedNames(names []string) string { return strings.Join(table.Abridged(quotedAll(names)), ", ") }

func chooseArrays(file map[string]tensors.Tensor, named []string) (input, target string, err error) {
	names := slices.Sorted(maps.Keys(file))
	targets := arraysCalled(names, targetArrays, "train", "")
	switch {
	case len(file["loss"].Shape) == 2 && len(named) == 0:
		return "", "", errors.New("this is a grid, and no data to learn from; open it without --data")
	case len(named) > 1:
		return "", "", errors.New("--target names one array of an .npz, which may have several columns")
	case len(named) == 1:
		targets = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !strings.EqualFold(name, named[0])
		})
	case slices.Equal(names, []string{"arr_0", "arr_1"}):
		targets = names[1:]
	}
	if len(targets) != 1 {
		return "", "", fmt.Errorf("name the array of targets with --target; there are %s", listedNames(names))
	}
	target = targets[0]
	others := without(names, targets)
	inputs := arraysCalled(others, inputArrays, "train", "")
	if part := partOf(target); part != "" && part != "train" { // --target y_test goes with x_test
		inputs = slices.DeleteFunc(slices.Clone(others), func(name string) bool { return partOf(name) != part })
	}
	if len(inputs) == 0 && len(others) == 1 {
		inputs = others
	}
	if len(inputs) != 1 {
		const form = "one array of inputs is needed beside %q, as in numpy.savez(path, X=X, y=y); there are %s"
		return "", "", fmt.Errorf(form, target, listedNames(names))
	}
	return inputs[0], target, nil
}

// partOf is train, test or the like for an array that is named as that part of a data set.
func partOf(name string) string {
	words := splitName(name)
	if i := slices.IndexFunc(words, among("train test val valid validation")); i >= 0 {
		return words[i]
	}
	return ""
}

// arraysCalled returns those of the first part that has any. An empty part is for names that say none.
func arraysCalled(names []string, usual string, parts ...string) (found []string) {
	for _, part := range parts {
		for _, name := range names {
			words := without(splitName(name), []string{part})
			if partOf(name) == part && len(words) == 1 && among(usual)(words[0]) {
				found = append(found, name)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func columnNames(name string, array tensors.Tensor) (names []string) {
	width := array.Count() / array.Shape[0]
	switch {
	case name == tensors.Unnamed:
		return make([]string, width)
	case width == 1:
		return []string{name}
	}
	for i := range width {
		names = append(names, fmt.Sprintf("%s[%d]", name, i))
	}
	return names
}

// tableOf puts some arrays side by side.
func tableOf(file map[string]tensors.Tensor, names ...string) (*table.Table, error) {
	const mostColumns = MostParameters
	var header []string
	first := file[names[0]]
	for _, name := range names {
		array := file[name]
		if len(array.Shape) == 0 || array.Count() == 0 || array.Shape[0] != first.Shape[0] {
			last := names[len(names)-1]
			return nil, fmt.Errorf("inputs and targets need a row for each example; found %s in %q, and %s in %q",
				tensors.Sizes(first.Shape...), names[0], tensors.Sizes(file[last].Shape...), last)
		}
		width := array.Count() / array.Shape[0]
		if width > mostColumns {
			return nil, fmt.Errorf("a row of %q has %d numbers; the limit is %d", name, width, mostColumns)
		}
		if err := table.CheckSize(array.Shape[0], len(header)+width, MostRows); err != nil {
			return nil, err
		}
		header = append(header, columnNames(name, array)...)
	}
	numbers, texts := make([][]float64, len(names)), make([][]string, len(names))
	for i, name := range names {
		var err error
		if file[name].IsText() {
			texts[i], err = file[name].Strings()
		} else {
			numbers[i], err = file[name].Values()
		}
		if err != nil {
			return nil, fmt.Errorf("the array %q: %w", name, err)
		}
	}
	t, rows := table.New(header), first.Shape[0]
	for row := range rows {
		t.AddRow()
		column := 0
		for i := range names {
			width := (len(numbers[i]) + len(texts[i])) / rows
			for j := range width {
				if texts[i] != nil {
					t.SetCell(column+j, texts[i][row*width+j])
				} else {
					t.SetNumber(column+j, numbers[i][row*width+j])
				}
			}
			column += width
		}
	}
	return t, nil
}
