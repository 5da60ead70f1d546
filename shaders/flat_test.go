package shaders

import "testing"

func TestFloatUniformsGoThroughTheVertexShader(t *testing.T) {
	got := drawing(
		"uniform vec3 origin;\nvoid main() {}\n",
		"uniform vec3 origin, eye;\nuniform sampler2D map;\nuniform vec4 knots[2];\nuniform vec4 many[16];\n",
	).WithFlatUniforms()
	want := drawing(`uniform vec3 origin;
flat out vec3 flat_origin;
uniform vec3 eye;
flat out vec3 flat_eye;
uniform vec4 knots[2];
flat out vec4 flat_knots[2];
void main() {flat_origin = origin;
flat_eye = eye;
flat_knots = knots;
}
`, `flat in vec3 flat_origin;
#define origin flat_origin
flat in vec3 flat_eye;
#define eye flat_eye
uniform sampler2D map;
flat in vec4 flat_knots[2];
#define knots flat_knots
uniform vec4 many[16];
`)
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
