// Four vertices that cover the viewport.
void main() {
    gl_Position = vec4((gl_VertexID & 2) - 1, (gl_VertexID & 1) * 2 - 1, 0.0, 1.0);
}
