// Draws a line wherever the depth breaks: along the mesh's rim, and along a ridge that hides what is behind it.
uniform sampler2D depths;
uniform vec4 ink;
// The area's corner and size in the target, and half the line's width, all in pixels.
uniform vec4 area;
uniform float radius;
// The depth of the point that is looked at, and how much nearer a point is that is one line's width before it.
uniform vec2 measure;
out vec4 colour;

float depthAt(vec2 pixel) { return textureLod(depths, pixel / area.zw, 0.0).r; }

// 1 if the depth breaks between two pixels. Over a plane it changes evenly, so there the step between them is no
// larger than that on one side or the other.
float breaks(vec2 from, vec2 stride) {
    float before = depthAt(from - stride), first = depthAt(from);
    float second = depthAt(from + stride), after = depthAt(from + 2.0 * stride);
    if (max(first, second) == 1.0) return float(min(first, second) < 1.0);
    float beside = max(before < 1.0 ? abs(first - before) : 0.0, after < 1.0 ? abs(after - second) : 0.0);
    float nearness = (1.0 - min(first, second)) / (1.0 - measure.x);
    return step(1.6 * beside + 5.0 * measure.y * nearness, abs(second - first));
}

void main() {
    const int directions = 12;
    vec2 pixel = gl_FragCoord.xy - area.xy;
    float found = 0.0;
    for (int i = 0; i < directions; i++) {
        float angle = 6.2831853 * (float(i) + 0.5) / float(directions);
        found += breaks(pixel, round((radius + 0.3) * vec2(cos(angle), sin(angle))));
    }
    colour = ink * min(found / 3.5, 1.0);
}
