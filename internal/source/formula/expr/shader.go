package expr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Shader spells the formula as a GLSL function float height(vec2), which is NaN where it is undefined.
// It reads every number as value(i), so the source holds only the tree's shape, and nothing that a user typed.
func (f *Formula) Shader() (source string, values []float64) {
	var functions, body strings.Builder
	var used []*operation
	// Whatever does not depend on x or y is worked out here, in float64.
	e := f.evaluator()
	variables := append([]int{0, 1}, e.varying...)
	operand := func(index int) string {
		if f.nodes[index].varies {
			return fmt.Sprintf("v%d", slices.Index(variables, index))
		}
		values = append(values, e.values[index])
		return fmt.Sprintf("given(%d)", len(values)-1)
	}
	for _, i := range e.varying {
		n := f.nodes[i]
		if !slices.Contains(used, n.op) {
			fmt.Fprintf(&functions, "float f%d(float a, float b) {\nvalid = valid && (%s);\n%s\n}\n",
				len(used), cmp.Or(n.op.domain, "true"), n.op.glsl)
			used = append(used, n.op)
		}
		fmt.Fprintf(&body, "float %s = f%d(%s, %s);\n",
			operand(i), slices.Index(used, n.op), operand(n.a), operand(n.b))
	}
	result := operand(len(f.nodes) - 1)
	return fmt.Sprintf(`bool valid = true;
float given(int i) {
valid = valid && !isnan(value(i));
return value(i);
}
%sfloat height(vec2 point) {
float v0 = point.x, v1 = point.y;
%sfloat result = %s;
return valid ? result : intBitsToFloat(0x7fc00000);
}
`, functions.String(), body.String(), result), values
}
