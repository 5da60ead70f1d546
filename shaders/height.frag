out float result;

void main() { result = height(samplePoint(ivec2(gl_FragCoord.xy))); }
