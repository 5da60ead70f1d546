uniform mat4 view;
uniform sampler2D relief;
// How far each vertex has moved onto the rim of a hole, in cells.
uniform sampler2D shifts;
uniform vec2 cells;
uniform vec2 halfSize;
uniform float boxHeight;
// The floor and the ceiling. A map keeps what is beyond them, pressed flat.
uniform vec2 limits;
uniform float flatness;
out vec2 texel;
out vec3 offset;
out float meshLevel;

void main() {
    int columns = int(cells.x) + 1;
    vec2 place = vec2(gl_VertexID % columns, gl_VertexID / columns) / cells;
    // The samples include both ends of a range, so the edges are texel centres.
    vec2 size = vec2(textureSize(relief, 0));
    texel = (place * (size - 1.0) + 0.5) / size;
    float height = boxHeight * textureLod(relief, texel, 0.0).r;
    meshLevel = height / boxHeight;
    if (flatness > 0.5) height = clamp(height, limits.x + 1e-4, limits.y - 1e-4);
    place += textureLod(shifts, texel, 0.0).rg / cells;
    offset = vec3((2.0 * place - 1.0) * halfSize, height);
    gl_Position = view * vec4(offset, 1.0);
    gl_ClipDistance[0] = height - limits.x;
    gl_ClipDistance[1] = limits.y - height;
}
