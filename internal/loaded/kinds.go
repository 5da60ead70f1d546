package loaded

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/formula"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/network"
	"errorscape/internal/source/perceptron"
	"errorscape/internal/source/stored"
)

// kinds lists every kind of source. If a scene selects several, the last counts, and the others' keys are refused.
func kinds() []kind.Kind {
	return []kind.Kind{
		network.Kind{},
		perceptron.Kind{},
		stored.Kind{},
		formula.Kind{},
	}
}

// kindOf is the one place that chooses a scene's kind.
func kindOf(s scene.Scene) kind.Kind {
	all := kinds()
	for i := len(all) - 1; i > 0; i-- {
		if all[i].Selected(s) {
			return all[i]
		}
	}
	return all[0]
}

// checkForeignKeys refuses the keys that belong to another kind.
func checkForeignKeys(s scene.Scene) error {
	own := kindOf(s)
	for _, key := range scene.SourceKeys(s) {
		accepts := func(k kind.Kind) bool { return slices.Contains(k.Keys(), key) }
		if accepts(own) {
			continue
		}
		owner := kinds()[slices.IndexFunc(kinds(), accepts)]
		return scene.At(key, fmt.Errorf("this is for %s, and the surface is %s; remove one or the other",
			owner.Traits().Name, own.Traits().Name))
	}
	if s.Model.Data == "" && !reflect.ValueOf(s.Model).IsZero() {
		return scene.At("model", errors.New(`this needs a file of data, as in data = "iris.csv"`))
	}
	return nil
}
