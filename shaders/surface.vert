// Takes a position less the origin's to clip coordinates.
uniform mat4 view;
uniform sampler2D relief;
uniform vec2 halfSize;
uniform float boxHeight;
// The floor and the ceiling. A map keeps what is beyond them, pressed flat.
uniform vec2 limits;
uniform float flatness;
uniform vec3 origin;
out vec2 texel;
out vec3 offset;
out float meshLevel;

// The samples include both ends of a range, so the edges are texel centres.
vec2 texelAt(vec2 shares) {
    vec2 size = vec2(textureSize(relief, 0));
    return (shares * (size - 1.0) + 0.5) / size;
}

#ifdef CLOSE
// These are as in picture.CloseMesh.
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 pointQuadratic;
uniform vec2 fade;
uniform float mostBulge;
// In levels: the slope, the constant term less the triangle's own rise, and the most by which those two may differ.
out vec4 quadratic;
// Below 0 the samples give the ground, and above 1 the quadratic does.
out float closeness;

vec3 vertex() {
    texel = texelAt(0.5 + 0.5 * (origin.xy + point.xy) / halfSize);
    float depth = (view * vec4(point, 1.0)).w;
    quadratic = vec4(pointQuadratic.xy, pointQuadratic.z - point.z, mostBulge * depth) / boxHeight;
    closeness = (depth - fade.x) / (fade.y - fade.x);
    return point;
}
#else
// How far each vertex has moved onto the rim of a hole, in cells.
uniform sampler2D shifts;
uniform vec2 cells;

vec3 vertex() {
    int columns = int(cells.x) + 1;
    vec2 shares = vec2(gl_VertexID % columns, gl_VertexID / columns) / cells;
    texel = texelAt(shares);
    shares += textureLod(shifts, texel, 0.0).rg / cells;
    return vec3((2.0 * shares - 1.0) * halfSize, boxHeight * textureLod(relief, texel, 0.0).r);
}
#endif

void main() {
    offset = vertex();
    meshLevel = origin.z + offset.z / boxHeight;
    vec2 within = limits - origin.z * boxHeight;
    float height = flatness > 0.5 ? clamp(offset.z, within.x + 1e-4, within.y - 1e-4) : offset.z;
    gl_Position = view * vec4(offset.xy, height, 1.0);
    gl_ClipDistance[0] = height - within.x;
    gl_ClipDistance[1] = within.y - height;
}
