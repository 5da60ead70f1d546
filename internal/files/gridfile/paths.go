package gridfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
)

// Path is a run that a grid's file has recorded.
type Path struct {
	// Name may be empty.
	Name string
	// Steps has an x and a y for each, and perhaps the true loss.
	Steps [][]float64
	// Projected says whether it leaves the plane. It is nil if only its heights can tell.
	Projected *bool
	// Checkpoints says that its steps are saved weights, and that heights between them are of interpolated weights.
	Checkpoints bool
	// Unbroken says that it has every step that its optimizer took.
	Unbroken bool
	// Passages is nil unless the file has them.
	Passages []Passage
}

// HasHeights reports whether its steps have heights of their own.
func (p Path) HasHeights() bool { return len(p.Steps[0]) > 2 }

// These follow the name of a path's array, to name those of its flags.
const (
	ProjectedSuffix   = "_projected"
	CheckpointsSuffix = "_checkpoints"
	UnbrokenSuffix    = "_unbroken"
)

// mostPaths is as many as a scene may have.
const mostPaths = 100

// PathKeys names the arrays of a path's steps and of its name: path and path_name, then path_2 and path_2_name.
func PathKeys(index int) (steps, name string) {
	steps = "path"
	if index > 0 {
		steps = fmt.Sprintf("path_%d", index+1)
	}
	return steps, steps + "_name"
}

// takePaths removes the arrays of [PathKeys] that have a [DetailPrefix].
func (a arrays) takePaths(prefix string) (paths []Path, err error) {
	room := mostSteps + 1
	for index := range mostPaths {
		stepsKey, nameKey := PathKeys(index)
		stepsKey, nameKey = prefix+stepsKey, prefix+nameKey
		array, found := a.take(stepsKey)
		if !found {
			break
		}
		var path Path
		path.Steps, err = readSteps(stepsKey, array, room)
		if err != nil {
			return nil, err
		}
		room -= len(path.Steps)
		path.Name, err = a.takeName(nameKey)
		if err != nil {
			return nil, err
		}
		if len(path.Steps) == 0 {
			continue
		}
		if err := a.takeOwnHeights(stepsKey, &path); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// takeOwnHeights removes the arrays that say more about a path's own heights, if it has those.
func (a arrays) takeOwnHeights(stepsKey string, path *Path) error {
	if !path.HasHeights() {
		return nil
	}
	projected, stated, err := a.takeFlag(stepsKey + ProjectedSuffix)
	if err != nil {
		return err
	}
	if stated {
		path.Projected = &projected
	}
	path.Checkpoints, _, err = a.takeFlag(stepsKey + CheckpointsSuffix)
	if err != nil {
		return err
	}
	path.Unbroken, _, err = a.takeFlag(stepsKey + UnbrokenSuffix)
	if err != nil {
		return err
	}
	path.Passages, err = a.takePassages(stepsKey, len(path.Steps))
	return err
}

// takeName is empty unless the array is one text.
func (a arrays) takeName(key string) (string, error) {
	text, err := a.takeText(key)
	return asName(text), err
}

// asName makes one short line of a text.
func asName(text string) string {
	return fmt.Sprintf("%.100s", strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
}

func readSteps(key string, array tensors.Tensor, mostRows int) ([][]float64, error) {
	shape := array.Shape
	if len(shape) != 2 || shape[1] != 2 && shape[1] != 3 || shape[0] > mostRows {
		const form = "%s should have a row of x, y and perhaps the loss for each of at most %d steps; found %s"
		return nil, fmt.Errorf(form, key, mostRows-1, tensors.Sizes(shape...))
	}
	values, err := array.Values()
	if err != nil {
		return nil, fmt.Errorf("the array %s: %w", key, err)
	}
	if i := slices.IndexFunc(values, table.Unfit); i >= 0 {
		return nil, fmt.Errorf("%s[%d, %d] is %v; expected finite numbers no larger than %g",
			key, i/shape[1], i%shape[1], values[i], table.Largest)
	}
	return slices.Collect(slices.Chunk(values, shape[1])), nil
}

// placesOf leaves out the paths' own heights.
func placesOf(paths []Path) (laid []Path) {
	for _, path := range paths {
		places := make([][]float64, len(path.Steps))
		for i, step := range path.Steps {
			places[i] = step[:2]
		}
		laid = append(laid, Path{Name: path.Name, Steps: places})
	}
	return laid
}
