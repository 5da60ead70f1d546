// Four vertices make a box on screen around each segment.
uniform mat4 view;
uniform vec2 viewport;
uniform vec3 eye;
uniform float focal;
// Two texels for each segment: its ends, and in w the time of reaching them.
uniform samplerBuffer segments;
uniform float until;
uniform float radius;

noperspective out vec2 pixel;
flat out vec4 ends;
flat out vec4 probeFrom;
flat out vec4 probeTo;
// How many dashes along each end is, measured on the axis that the segment follows most.
flat out vec2 dashes;

vec3 toScreen(vec4 clip) { return (0.5 * clip.xyz / clip.w + 0.5) * vec3(viewport, 1.0); }

// Where to look up whether a point of the line is hidden, with the depths at which
// it starts to fade and has faded. The probe floats clear of the surface that the
// line lies on, by more than the mesh's error and a pixel.
vec4 probe(vec3 point) {
    float away = distance(eye, point), clearance = 0.003 + 2.0 * away / focal;
    point.z += clearance;
    vec3 nearer = (eye - point) * min(3.0 * clearance / away, 0.2);
    return vec4(toScreen(view * vec4(point + nearer, 1.0)), toScreen(view * vec4(point + 3.0 * nearer, 1.0)).z);
}

void main() {
    int segment = gl_VertexID >> 2, corner = gl_VertexID & 3;
    vec4 first = texelFetch(segments, 2 * segment), second = texelFetch(segments, 2 * segment + 1);
    vec3 from = first.xyz;
    vec3 to = second.w > until ? mix(from, second.xyz, (until - first.w) / (second.w - first.w)) : second.xyz;

    // Cut off what lies behind the camera.
    const float nearest = 0.03;
    float depthFrom = (view * vec4(from, 1.0)).w, depthTo = (view * vec4(to, 1.0)).w;
    if (max(depthFrom, depthTo) <= nearest) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    vec3 cut = mix(from, to, (nearest - depthFrom) / (depthTo - depthFrom));
    from = depthFrom < nearest ? cut : from;
    to = depthTo < nearest ? cut : to;

    ends = vec4(toScreen(view * vec4(from, 1.0)).xy, toScreen(view * vec4(to, 1.0)).xy);
    probeFrom = probe(from);
    probeTo = probe(to);
    vec3 run = abs(second.xyz - first.xyz);
    int axis = run.x >= max(run.y, run.z) ? 0 : run.y >= run.z ? 1 : 2;
    dashes = vec2(from[axis], to[axis]) * focal / (4.5 * radius * length(eye));

    vec2 span = ends.zw - ends.xy;
    vec2 along = (radius + 1.0) * (length(span) > 1e-4 ? normalize(span) : vec2(1.0, 0.0));
    pixel = (corner < 2 ? ends.xy - along : ends.zw + along) + vec2(-along.y, along.x) * float((corner & 1) * 2 - 1);
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0);
}
