layout(r32f, binding = 0) writeonly uniform image2D field;

void main() {
    int run = int(gl_GlobalInvocationID.x);
    if (run < runs) {
        int row = run / fieldWidth;
        imageStore(field, ivec2(run - row * fieldWidth, row), vec4(height(samplePoint(run))));
    }
}
