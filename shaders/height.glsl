// The same numbers, one at a time and four at a time.
uniform samplerBuffer values, quads;
// Every x, then every y. They are worked out in float64: interpolating a wide
// range in float32 would misplace the samples near zero.
uniform samplerBuffer coordinates;
uniform int columns, rows;

// The field holds the grid once for each chunk of a long sum, one above the other.
int chunk;

float value(int i) { return texelFetch(values, i).r; }

// i is a multiple of 4.
vec4 quad(int i) { return texelFetch(quads, i >> 2); }

vec2 samplePoint(ivec2 cell) {
    chunk = cell.y / rows;
    return vec2(texelFetch(coordinates, cell.x).r, texelFetch(coordinates, columns + cell.y - chunk * rows).r);
}
