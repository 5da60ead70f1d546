out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    // The spare cells of the last row repeat the last run.
    result = height(samplePoint(min(cell.y * fieldWidth + cell.x, runs - 1)));
}
