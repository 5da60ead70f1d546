// Four vertices make a box on screen around each segment.
// Two texels for each segment: its ends, and in w the time of reaching them.
uniform sampler2D segments;
uniform float until;
uniform float radius;
// The From and the Most of a picture.Growth.
uniform vec2 growth;
uniform float slack;
// How far a tube's shadow reaches beyond it, for each pixel by which its radius has grown.
uniform float shadowReach;
uniform sampler2D occluders;

// See segment.glsl and line.frag.
noperspective out vec2 place;
flat out vec4 shape;
flat out vec4 probeFrom;
flat out vec4 probeTo;
flat out vec4 course;

float radiusAt(float depth) {
    float far = min(growth.x * depth / focal, 1.0);
    return radius * inversesqrt(mix(1.0 / (growth.y * growth.y), 1.0, far * far));
}

// The shares of a segment between which it is beyond the near plane and not far off the screen.
vec2 shareInView(vec4 from, vec4 to) {
    vec4 sidesFrom = 2.0 * from.w + vec4(from.xy, -from.xy), sidesTo = 2.0 * to.w + vec4(to.xy, -to.xy);
    vec2 shares = vec2(0.0, 1.0);
    for (int plane = 0; plane < 5; plane++) {
        float first = plane < 4 ? sidesFrom[plane & 3] : from.w + from.z;
        float second = plane < 4 ? sidesTo[plane & 3] : to.w + to.z;
        float crossing = first / (first - second);
        if (first < 0.0) shares.x = max(shares.x, second < 0.0 ? 2.0 : crossing);
        else if (second < 0.0) shares.y = min(shares.y, crossing);
    }
    return shares;
}

// The share of a round cap that an end needs, at a pixel from which the line leaves in a direction.
// The segment that has its near end in one texel and its far end in another covers the rest, if it joins there.
float capShare(vec4 end, vec2 pixel, vec2 direction, int near, int far) {
    if (far < 0 || element(segments, near) != end) return 1.0;
    vec4 clip = view * vec4(element(segments, far).xyz, 1.0);
    vec2 onward = toWindow(clip).xy * viewport - pixel;
    if (clip.z < -clip.w || length(onward) < 1.0) return 1.0;
    return sqrt(max(0.5 - 0.5 * dot(direction, normalize(onward)), 0.0)); // the sine of half the turn
}

void main() {
    int segment = gl_VertexID >> 2, corner = gl_VertexID & 3;
    vec4 first = element(segments, 2 * segment), second = element(segments, 2 * segment + 1);
    vec2 shares = shareInView(view * vec4(first.xyz, 1.0), view * vec4(second.xyz, 1.0));
    if (second.w > until) shares.y = min(shares.y, (until - first.w) / (second.w - first.w));
    if (shares.x > shares.y) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    vec3 run = second.xyz - first.xyz;
    vec3 from = first.xyz + shares.x * run, to = first.xyz + shares.y * run;
    vec4 clipFrom = view * vec4(from, 1.0), clipTo = view * vec4(to, 1.0);
    vec2 start = toWindow(clipFrom).xy * viewport, end = toWindow(clipTo).xy * viewport;
    float pixels = max(distance(start, end), 1e-3);
    vec2 direction = pixels > 1e-3 ? (end - start) / pixels : vec2(1.0, 0.0);
    vec2 radii = vec2(radiusAt(clipFrom.w), radiusAt(clipTo.w));
    probeFrom = probe(from, radii.x, slack);
    probeTo = probe(to, radii.y, slack);
    // A hidden segment ranks after all that show.
    bool hidden = max(clearance(occluders, probeFrom), clearance(occluders, probeTo)) <= 0.0;
    shape = vec4(pixels, radii, hidden ? 256.0 : 0.0);

    // Dashes are measured on the axis that the segment follows most. They halve as it nears, so they do not crawl.
    run = abs(run);
    int axis = run.x >= max(run.y, run.z) ? 0 : run.y >= run.z ? 1 : 2;
    float widest = max(radii.x, radii.y);
    float dash = exp2(round(log2(3.5 * widest * max(clipFrom.w, clipTo.w) / focal)));
    course = vec4(direction, vec2(from[axis], to[axis]) / dash);

    // Caps would be most of the pixels, so the box has only as much of each as a bend lays bare.
    bool atStart = corner < 2, mayJoin = atStart ? shares.x == 0.0 : second.w < until;
    int own = 2 * segment + (corner >> 1), outward = atStart ? -1 : 1;
    vec2 leaving = float(outward) * direction;
    float cap = capShare(atStart ? first : second, atStart ? start : end, leaving, own + outward, own + 2 * outward);
    cap = mayJoin ? cap : 1.0;
    float reach = widest + shadowReach * (widest - radius) + 0.5, beyond = min(cap * reach + 0.3, reach);
    place = vec2(atStart ? -beyond : pixels + beyond, (corner & 1) == 0 ? -reach : reach);
    vec2 pixel = start + place.x * direction + place.y * vec2(-direction.y, direction.x);
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0);
}
