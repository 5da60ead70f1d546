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
#ifdef DISCARDS
// How far the vertex is above the floor, and below the ceiling.
out vec2 clearances;
#endif

// The samples include both ends of a range, so the edges are texel centres.
vec2 texelAt(vec2 shares) {
    vec2 size = vec2(textureSize(relief, 0));
    return (shares * (size - 1.0) + 0.5) / size;
}

// A mesh of the samples has its vertices in rows. Those by a rim have moved onto it, by so many cells.
uniform vec2 cells;
uniform sampler2D shifts;

void takeSample() {
    int columns = int(cells.x) + 1;
    vec2 shares = vec2(gl_VertexID % columns, gl_VertexID / columns) / cells;
    texel = texelAt(shares);
    shares += textureLod(shifts, texel, 0.0).rg / cells;
    offset = vec3((2.0 * shares - 1.0) * halfSize, boxHeight * filtered(relief, texel).r);
}

#ifdef CLOSE
// A picture.CloseMesh has no cells, and has these.
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 pointQuadratic;
uniform vec2 fade;
uniform float mostBulge;
// In levels: the slope, the constant term less the triangle's own rise, and the most that the quadratic may bulge.
out vec4 quadratic;
// Below 0 the samples give the ground, and above 1 the quadratic does.
out float closeness;

void takeVertex() {
    if (cells.x > 0.0) {
        takeSample();
        quadratic = vec4(0.0);
        closeness = 0.0;
        return;
    }
    offset = point;
    texel = texelAt(0.5 + 0.5 * (origin.xy + point.xy) / halfSize);
    float depth = (view * vec4(point, 1.0)).w;
    quadratic = vec4(pointQuadratic.xy, pointQuadratic.z - point.z, mostBulge * depth) / boxHeight;
    closeness = (depth - fade.x) / (fade.y - fade.x);
}
#else
void takeVertex() { takeSample(); }
#endif

void main() {
    takeVertex();
    meshLevel = origin.z + offset.z / boxHeight;
    vec2 within = limits - origin.z * boxHeight;
    float height = flatness > 0.5 ? clamp(offset.z, within.x + 1e-4, within.y - 1e-4) : offset.z;
    gl_Position = view * vec4(offset.xy, height, 1.0);
#ifdef DISCARDS
    clearances = vec2(height - within.x, within.y - height);
#else
    gl_ClipDistance[0] = height - within.x;
    gl_ClipDistance[1] = within.y - height;
#endif
}
