uniform samplerBuffer values;
// Every x, then every y. They are worked out in float64: interpolating a wide
// range in float32 would misplace the samples near zero.
uniform samplerBuffer coordinates;
uniform int columns;

float value(int i) { return texelFetch(values, i).r; }

vec2 samplePoint(ivec2 cell) {
    return vec2(texelFetch(coordinates, cell.x).r, texelFetch(coordinates, columns + cell.y).r);
}
