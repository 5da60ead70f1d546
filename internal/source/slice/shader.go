package slice

import (
	"fmt"
	"iter"
	"strings"

	"errorscape/internal/source"
	"errorscape/nn"
)

const (
	// mostUnrolled is the parameters past which a shader with no loops over them takes seconds to compile.
	mostUnrolled = 300
	// mostRounds keeps well under the 65,535 rounds, of all loops together, at which llvmpipe silently ends them.
	mostRounds = 50_000
	// chunkEffort is the multiplications that are worth one run of the shader.
	chunkEffort = 100_000
	mostUnits   = 1024
	// mostRowValues is the numbers that a batch holds beside the weights.
	mostRowValues = 1 << 22
)

// layout is one way to spell a network in GLSL. The numbers are a header, the weights, and then each row.
type layout struct {
	body    string
	weights []float32
	// rowsOf returns a function that appends the numbers of a block's rows, which are stride apart.
	rowsOf func(b block) func(values []float32, lane int) []float32
	stride int
	// group rows are taken together, in so many rounds of loops and multiplications.
	group, rounds, effort int
}

// header is the number of rows in a batch and in a chunk, and two numbers that align what follows.
const header = 4

// Unrolled reports whether a network is so small that its shader is of the quick kind.
func Unrolled(network nn.Network) bool { return network.Size() <= mostUnrolled }

// Shader spells the slice as GLSL that depends only on the network's shape. A chunk is some of the rows.
// It puts at most bufferSize numbers in a batch, and fails if the network is too large for that, or for any shader.
func (s *Slice) Shader(bufferSize int) (source.Shader, error) {
	spell := s.blocked
	if Unrolled(s.Network) {
		spell = s.unrolled
	}
	for _, layer := range s.Network.Layers {
		if layer.Units > mostUnits {
			return source.Shader{}, fmt.Errorf("a shader takes layers of at most %d units, and one has %d",
				mostUnits, layer.Units)
		}
	}
	l := spell()
	l.rounds += 1 + 6*l.group*(1+s.Network.Outputs()) // for the terms
	if l.rounds > mostRounds {
		return source.Shader{}, fmt.Errorf(
			"a shader takes about %d weights after the first layer, and the network has %d",
			16*mostRounds, len(s.parts[0].later))
	}
	fixed, groupValues := header+len(l.weights), l.group*l.stride
	if fixed+groupValues > bufferSize {
		return source.Shader{}, fmt.Errorf("this driver gives a shader at most %d numbers, and the network needs %d",
			bufferSize, fixed+groupValues)
	}
	batchGroups := max(min(bufferSize-fixed, mostRowValues)/groupValues, 1)
	allGroups := (len(s.Patterns) + l.group - 1) / l.group
	groups := min(max(chunkEffort/l.effort, 1), mostRounds/l.rounds, batchGroups, allGroups)
	rows := groups * l.group
	return source.Shader{
		Source:  s.glsl(l),
		Effort:  float64(groups * l.effort),
		Scale:   s.Scale(),
		Chunks:  (len(s.Patterns) + rows - 1) / rows,
		Batches: s.batches(l, rows, rows*(batchGroups/groups)),
		Penalty: s.Penalty,
	}, nil
}

func (s *Slice) glsl(l layout) string {
	var glsl strings.Builder
	fmt.Fprintf(&glsl, "const int N = %d, ROWS = %d, STRIDE = %d;\n",
		s.Network.Outputs(), header+len(l.weights), l.stride)
	fmt.Fprintf(&glsl, "float term(float o[N], float t[N]) {\n%s\n}\n", s.Loss.GLSL)
	for i, layer := range s.Network.Layers {
		body := layer.Activation.GLSL
		if i == len(s.Network.Layers)-1 && s.Loss.SkipsSigmoid {
			body = "return z;"
		}
		fmt.Fprintf(&glsl, "float activate%d(float z) {\n%s\n}\n", i, body)
	}
	fmt.Fprintf(&glsl, `float height(vec2 point) {
int first = chunk * int(value(1)), end = min(first + int(value(1)), int(value(0)));
float sum = 0.0, o[N], t[N];
%sreturn sum;
}
`, l.body)
	return glsl.String()
}

// batches yields so many rows at a time, after the header and the weights. A chunk has so many rows.
func (s *Slice) batches(l layout, chunk, batch int) iter.Seq2[[]float32, int] {
	return func(yield func([]float32, int) bool) {
		values := append(make([]float32, header), l.weights...)
		rows, left := 0, len(s.Patterns)
		for _, b := range s.blocks {
			appendRow := l.rowsOf(b)
			for lane := range b.patterns {
				values = appendRow(values, lane)
				rows++
				left--
				if rows < batch && left > 0 {
					continue
				}
				values[0], values[1] = float32(rows), float32(chunk)
				if !yield(values, (rows+chunk-1)/chunk) {
					return
				}
				values = values[:header+len(l.weights)]
				rows = 0
			}
		}
	}
}

// appendLane appends one pattern's numbers from rows of a block.
func (r *Rows) appendLane(values, rows []float32, lane int) []float32 {
	for at := lane; at < len(rows); at += r.lanes {
		values = append(values, rows[at])
	}
	return values
}
