uniform mat4 toClip;
uniform vec3 corner;
uniform vec3 along;
uniform vec3 across;

void main() {
    gl_Position = toClip * vec4(corner + float(gl_VertexID & 1) * along + float(gl_VertexID >> 1) * across, 1.0);
}
