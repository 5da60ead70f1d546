package slice

import (
	"fmt"
	"slices"
	"strings"
)

// blocked takes four rows at a time through loops over blocks of 4 × 4 weights. A mat4 of activations has a column
// for each row. The first layer's sums come ready, for the origin and each direction. Every vec4 in the numbers has
// those three parts.
func (s *Slice) blocked() layout {
	const group = 4
	network, last := s.Network, len(s.Network.Layers)-1
	firstUnits := s.padded(0)
	l := layout{
		stride: 3*firstUnits + s.padded(last),
		group:  group,
		rounds: firstUnits / 4,
		effort: group * (3*firstUnits + len(s.parts[0].later)),
		rowsOf: s.firstSumsOf,
	}

	var glsl strings.Builder
	glsl.WriteString(`#define MIXED(at) (quad(at) + point.x * quad((at) + 4) + point.y * quad((at) + 8))
#define EACH4(f, v) vec4(f(v.x), f(v.y), f(v.z), f(v.w))
#define EACH(f, z) mat4(EACH4(f, z[0]), EACH4(f, z[1]), EACH4(f, z[2]), EACH4(f, z[3]))
`)
	// The layers take turns with two arrays.
	// The loops' bounds are hidden from the compiler, which would take long to unroll them.
	var widest [2]int
	for layer := range network.Layers {
		widest[layer%2] = max(widest[layer%2], s.padded(layer)/4)
	}
	fmt.Fprintf(&glsl, `mat4 a0[%d], a1[%d];
int zero = int(value(2));
for (int row = first; row < end; row += 4) {
ivec4 rows = ROWS + STRIDE * min(row + ivec4(0, 1, 2, 3), end - 1);
for (int u = zero; u < %d; u++) {
    mat4 z = mat4(MIXED(rows.x + 12 * u), MIXED(rows.y + 12 * u), MIXED(rows.z + 12 * u), MIXED(rows.w + 12 * u));
    a0[u] = EACH(activate0, z);
}
`, widest[0], max(widest[1], 1), firstUnits/4)
	for layer := 1; layer <= last; layer++ {
		inputs, units := s.padded(layer-1)/4, s.padded(layer)/4
		fmt.Fprintf(&glsl, `for (int u = zero, at = %d; u < %d; u++) {
    vec4 bias = MIXED(at);
    mat4 z = mat4(bias, bias, bias, bias);
    at += 12;
    for (int i = zero; i < %d; i++, at += 48)
        z += mat4(MIXED(at), MIXED(at + 12), MIXED(at + 24), MIXED(at + 36)) * a%d[i];
    a%d[u] = EACH(activate%d, z);
}
`, header+len(l.weights), units, inputs, (layer-1)%2, layer%2, layer)
		l.weights = s.appendLayer(l.weights, layer)
		l.rounds += units * (inputs + 2)
	}
	fmt.Fprintf(&glsl, `for (int r = zero; r < min(end - row, 4); r++) {
    for (int i = 0; i < N; i++) {
        o[i] = a%d[i / 4][r][i %% 4];
        t[i] = value(rows[r] + %d + i);
    }
    sum += term(o, t);
}
}
`, last%2, 3*firstUnits)
	l.body = glsl.String()
	return l
}

// appendLayer appends, for each four units, their biases and then their weights from each input.
func (s *Slice) appendLayer(values []float32, layer int) []float32 {
	var parts [3][][]float64 // each unit's bias and weights
	for i, params := range [][]float64{s.Plane.Origin, s.Plane.X, s.Plane.Y} {
		for unit, row := range s.Network.Weights(params, layer) {
			parts[i] = append(parts[i], slices.Concat(s.Network.Biases(params, layer)[unit:unit+1], row))
		}
	}
	for first := 0; first < s.padded(layer); first += 4 {
		for column := range 1 + s.padded(layer-1) {
			for _, part := range parts {
				var quad [4]float32
				for unit := first; unit < min(first+4, len(part)) && column < len(part[unit]); unit++ {
					quad[unit-first] = float32(part[unit][column])
				}
				values = append(values, quad[:]...)
			}
		}
	}
	return values
}

// firstSumsOf is [layout.rowsOf] for the blocked layout: a row is its first layer's sums, and then its targets.
func (s *Slice) firstSumsOf(b block) func(values []float32, lane int) []float32 {
	var sums [3][]float32
	for i, part := range s.parts {
		sums[i] = make([]float32, s.padded(0)*s.lanes)
		s.firstSums(sums[i], part, b)
	}
	padding := make([]float32, s.padded(len(s.Network.Layers)-1)-s.Network.Outputs())
	return func(values []float32, lane int) []float32 {
		for at := 0; at < len(sums[0]); at += 4 * s.lanes {
			for _, part := range sums {
				values = s.appendLane(values, part[at:][:4*s.lanes], lane)
			}
		}
		return append(s.appendLane(values, b.targets, lane), padding...)
	}
}
