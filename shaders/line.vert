// Four vertices make a box on screen around each segment.
// Two texels for each segment: its ends, and in w the time of reaching them.
uniform samplerBuffer segments;
uniform float until;
uniform float radius;
// The From and the Most of a picture.Growth.
uniform vec2 growth;
uniform float slack;
// How far a tube's shadow reaches beyond it, for each pixel by which its radius has grown.
uniform float shadowReach;

noperspective out vec2 pixel;
flat out vec4 ends;
flat out vec4 probeFrom;
flat out vec4 probeTo;
// For each end, how many dashes along it is and its radius.
flat out vec4 sizes;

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

void main() {
    int segment = gl_VertexID >> 2, corner = gl_VertexID & 3;
    vec4 first = texelFetch(segments, 2 * segment), second = texelFetch(segments, 2 * segment + 1);
    vec2 shares = shareInView(view * vec4(first.xyz, 1.0), view * vec4(second.xyz, 1.0));
    if (second.w > until) shares.y = min(shares.y, (until - first.w) / (second.w - first.w));
    if (shares.x > shares.y) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    vec3 run = second.xyz - first.xyz;
    vec3 from = first.xyz + shares.x * run, to = first.xyz + shares.y * run;
    vec4 clipFrom = view * vec4(from, 1.0), clipTo = view * vec4(to, 1.0);
    ends = vec4(toScreen(clipFrom).xy, toScreen(clipTo).xy);
    vec2 radii = vec2(radiusAt(clipFrom.w), radiusAt(clipTo.w));
    probeFrom = probe(from, radii.x, slack);
    probeTo = probe(to, radii.y, slack);

    // Dashes are measured on the axis that the segment follows most. They halve as it nears, so they do not crawl.
    run = abs(run);
    int axis = run.x >= max(run.y, run.z) ? 0 : run.y >= run.z ? 1 : 2;
    float widest = max(radii.x, radii.y);
    float dash = exp2(round(log2(4.5 * widest * max(clipFrom.w, clipTo.w) / focal)));
    sizes = vec4(vec2(from[axis], to[axis]) / dash, radii);

    vec2 span = ends.zw - ends.xy;
    float reach = widest + shadowReach * (widest - radius) + 0.5;
    vec2 along = reach * (length(span) > 1e-4 ? normalize(span) : vec2(1.0, 0.0));
    pixel = (corner < 2 ? ends.xy - along : ends.zw + along) + vec2(-along.y, along.x) * float((corner & 1) * 2 - 1);
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0);
}
