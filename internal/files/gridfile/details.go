package gridfile

import (
	"fmt"
	"slices"
	"strings"
)

// details is what a file says of one metric, beside its heights.
type details struct {
	name  string
	rate  bool
	paths []Path
}

// DetailPrefix goes before [RateKey] and [PathKeys], to name the arrays of the metric with an index: is_rate and path,
// then loss_002_is_rate and loss_002_path.
func DetailPrefix(index int) string {
	if index == 0 {
		return ""
	}
	heights, _ := MetricKeys(index)
	return heights + "_"
}

// takeDetails removes the arrays of the first metric's details, and of each other's that has its [MetricKeys].
func (a arrays) takeDetails() (all []details, _ error) {
	for index := 0; ; index++ {
		_, nameKey := MetricKeys(index)
		if _, found := a[nameKey]; !found && index > 0 {
			return all, nil
		}
		own, err := a.takeDetailsOf(index)
		if err != nil {
			return nil, err
		}
		if own.paths != nil && index > 0 && !slices.EqualFunc(own.paths, all[0].paths, sameLength) {
			return nil, fmt.Errorf("the paths of %s should have as many steps as those of the first metric",
				strings.TrimSuffix(DetailPrefix(index), "_"))
		}
		all = append(all, own)
	}
}

func sameLength(a, b Path) bool { return len(a.Steps) == len(b.Steps) }

func (a arrays) takeDetailsOf(index int) (d details, err error) {
	_, nameKey := MetricKeys(index)
	if d.name, err = a.takeText(nameKey); err != nil {
		return d, err
	}
	if d.rate, _, err = a.takeFlag(DetailPrefix(index) + RateKey); err != nil {
		return d, err
	}
	d.paths, err = a.takePaths(DetailPrefix(index))
	return d, err
}

// detailsOf picks those of the metric whose array has a name. One with no paths of its own has the first's places.
func detailsOf(all []details, array string, first bool) (own details) {
	if len(all) == 0 {
		return own
	}
	if first {
		return all[0]
	}
	for index := 1; index < len(all); index++ {
		if heightsKey, _ := MetricKeys(index); heightsKey == array {
			own = all[index]
		}
	}
	if own.paths == nil {
		own.paths = placesOf(all[0].paths)
	}
	return own
}
