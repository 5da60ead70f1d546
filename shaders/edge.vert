// Four vertices cover the pixels that an edge crosses: one in each column, or in each row if it is steep.
// If the mesh was drawn at a smaller scale, they cover all the pixels into which its steps have been stretched.
// Positions are in pixels of the size at which it was drawn.
uniform vec2 viewport;
uniform float scale;
// Two texels for each edge: its ends on screen, with their depths.
uniform sampler2D ends;

// The pixel's place, how far the edge is from it, and the edge's depth.
noperspective out vec4 here;
flat out vec2 across;

void main() {
    int edge = gl_VertexID >> 2, corner = gl_VertexID & 3;
    vec3 from = element(ends, 2 * edge).xyz, to = element(ends, 2 * edge + 1).xyz;
    across = abs(to.x - from.x) > abs(to.y - from.y) ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    vec3 end = corner < 2 ? from : to;
    float aside = (float(corner & 1) - 0.5) * (scale < 1.0 ? 2.4 : 1.0);
    here = vec4(end.xy + aside * across, -aside, end.z);
    gl_Position = vec4(2.0 * here.xy / viewport - 1.0, 0.0, 1.0);
}
