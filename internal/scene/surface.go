package scene

import "reflect"

// DefaultGrid is the number of samples along each side of a surface that is cheap to compute.
const DefaultGrid = 257

// WithDefaultRange gives the axis a range, unless it has one.
func (a Axis) WithDefaultRange(low, high float64) Axis {
	if a.Range == nil {
		a.Range = []float64{low, high}
	}
	return a
}

// Including widens the axis's range, if it has one, so that a value lies inside it with a margin.
func (a Axis) Including(value float64) Axis {
	if a.Range == nil || value >= a.Range[0] && value <= a.Range[1] {
		return a
	}
	margin := 0.1 * (max(a.Range[1], value) - min(a.Range[0], value))
	low := min(a.Range[0], value-margin)
	high := max(a.Range[1], value+margin)
	a.Range = []float64{max(low, -maxMagnitude), min(high, maxMagnitude)}
	return a
}

// sourceKey is a key that only some kinds of source accept, and its field in a scene.
type sourceKey struct {
	name  string
	field reflect.Value
}

func sourceKeys(s *Scene) []sourceKey {
	return []sourceKey{
		{"network", reflect.ValueOf(&s.Network).Elem()},
		{"lesson", reflect.ValueOf(&s.Lesson).Elem()},
		{"training.frozen", reflect.ValueOf(&s.Training.Frozen).Elem()},
		{"surface.x.parameter", reflect.ValueOf(&s.Surface.X.Parameter).Elem()},
		{"surface.y.parameter", reflect.ValueOf(&s.Surface.Y.Parameter).Elem()},
		{"surface.parameters", reflect.ValueOf(&s.Surface.Parameters).Elem()},
		{"surface.curve", reflect.ValueOf(&s.Surface.Curve).Elem()},
		{"surface.file", reflect.ValueOf(&s.Surface.File).Elem()},
		{"model", reflect.ValueOf(&s.Model.Data).Elem()},
		{"surface.height", reflect.ValueOf(&s.Surface.Height).Elem()},
	}
}

// SourceKeys lists the keys that a scene gives, of those that only some kinds of source accept.
func SourceKeys(s Scene) (names []string) {
	for _, key := range sourceKeys(&s) {
		isEmptyList := key.field.Kind() == reflect.Slice && key.field.Len() == 0
		if !key.field.IsZero() && !isEmptyList {
			names = append(names, key.name)
		}
	}
	return names
}

// WithoutSource clears everything that says where a scene's heights come from, and how that is read and taught.
func WithoutSource(s Scene) Scene {
	for _, key := range sourceKeys(&s) {
		key.field.SetZero()
	}
	s.Model = Model{}
	s.Table = Table{}
	s.Surface.Formula = ""
	s.Surface.Pattern = 0
	s.Notation = Notation{Numbering: NumberingLayered}
	return s
}

// FormulaReach is how far from 0 each axis of a formula's surface runs, unless it has a range.
const FormulaReach = 10
