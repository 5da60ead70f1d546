package gridfile

import (
	"fmt"
	"strconv"
	"strings"
)

// Description is what a saved grid records beside its numbers.
type Description struct {
	// Names is those of x, y and the metric.
	Names [3]string
	// Computed is how many samples along x and y were really computed.
	Computed [2]int
}

// The keys of a description: arrays in an .npz, and key=value cells after the header of a CSV.
const (
	XNameKey    = "x_name"
	YNameKey    = "y_name"
	MetricKey   = "metric"
	ComputedKey = "computed"
)

// NameKeys is the keys of [Description.Names].
func NameKeys() [3]string { return [3]string{XNameKey, YNameKey, MetricKey} }

// MetricKeys names the arrays of a metric's heights and of its name, where a file has to keep any names in order:
// loss and metric, then loss_002 and loss_002_name.
func MetricKeys(index int) (heights, name string) {
	if index == 0 {
		return "loss", MetricKey
	}
	heights = fmt.Sprintf("loss_%03d", index+1)
	return heights, heights + "_name"
}

func (m Metrics) describe(attributes map[string]string) error {
	var computed [2]int
	if text, given := attributes[ComputedKey]; given {
		nx, ny, _ := strings.Cut(text, "x")
		computed[0], _ = strconv.Atoi(nx) // an error leaves 0
		computed[1], _ = strconv.Atoi(ny)
		if min(computed[0], computed[1]) < 1 || max(computed[0], computed[1]) > MostSamples {
			return fmt.Errorf("%s should count the samples along x and y; found %.40q", ComputedKey, text)
		}
	}
	for i, g := range m {
		g.Computed = computed
		for axis, key := range NameKeys() {
			if name, given := attributes[key]; given && (key != MetricKey || i == 0) {
				g.Names[axis] = axisLabel(name, [...]string{"x", "y", "loss"}[axis])
			}
		}
	}
	return nil
}
