// The same numbers, one at a time and four at a time.
uniform samplerBuffer values, quads;
// Every x, then every y. They are worked out in float64: interpolating a wide
// range in float32 would misplace the samples near zero.
uniform samplerBuffer coordinates;
uniform int columns, samples;
// Each cell of the field is one run: a chunk of a long sum at a sample. The
// runs go through all samples for one chunk, and then for the next.
uniform int fieldWidth, runs, firstChunk, firstSample;

int chunk;

float value(int i) { return texelFetch(values, i).r; }

// i is a multiple of 4.
vec4 quad(int i) { return texelFetch(quads, i >> 2); }

vec2 samplePoint(int run) {
    int laps = (firstSample + run) / samples;
    int index = firstSample + run - laps * samples;
    int row = index / columns, column = index - row * columns;
    chunk = firstChunk + laps;
    return vec2(texelFetch(coordinates, column).r, texelFetch(coordinates, columns + row).r);
}
