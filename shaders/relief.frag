// Packs all that a pixel of the surface needs into one texel: its level from
// 0 to 1, the level's slope along x and y for a unit of the box, and a value
// that is negative where it is hatched.
uniform sampler2D levels;
uniform sampler2D hatching;
uniform sampler2D shifts;
// The level's change for a cell where the samples would give it badly, and elsewhere 0.
uniform sampler2D slopes;
uniform vec2 halfSize;
out vec4 relief;

const float hole = 1000.0;

// A sample's place in cells, and its level. One in a hole gives way to another.
vec3 point(ivec2 cell, vec3 otherwise) {
    ivec2 size = textureSize(levels, 0);
    cell = clamp(cell, ivec2(0), size - 1);
    float level = texelFetch(levels, cell, 0).r;
    vec2 shift = textureLod(shifts, (vec2(cell) + 0.5) / vec2(size), 0.0).rg;
    return level < hole ? vec3(vec2(cell) + shift, level) : otherwise;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy), last = textureSize(levels, 0) - 1;
    vec3 here = point(cell, vec3(cell, 0.5));
    vec3 normal = cross(point(cell + ivec2(1, 0), here) - point(cell - ivec2(1, 0), here),
                        point(cell + ivec2(0, 1), here) - point(cell - ivec2(0, 1), here));
    vec2 size = vec2(textureSize(hatching, 0));
    float margin = textureLod(hatching, (vec2(cell) / vec2(last) * (size - 1.0) + 0.5) / size, 0.0).r;
    vec2 slope = textureLod(slopes, (vec2(cell) + 0.5) / vec2(last + 1), 0.0).rg;
    if (slope == vec2(0.0)) slope = -normal.xy / max(normal.z, 1e-3);
    relief = vec4(here.z, 0.5 * vec2(last) / halfSize * slope, margin);
}
