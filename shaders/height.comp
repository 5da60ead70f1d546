layout(r32f, binding = 0) writeonly uniform image2D field;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(cell, imageSize(field)))) {
        imageStore(field, cell, vec4(height(samplePoint(cell))));
    }
}
