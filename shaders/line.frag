uniform float outlineWidth;
uniform vec4 outline;
uniform float blur;
uniform float shadowOpacity;
uniform sampler2D occluders;
// The opacity of the dashes of a part behind the occluders.
uniform float hiddenOpacity;
// Their colour, and the opacity of the gaps between them.
uniform vec4 thread;
uniform float gapOpacity;

flat in vec4 probeFrom;
flat in vec4 probeTo;
// The segment's direction on screen, and how many dashes along each end is.
flat in vec4 course;

void main() {
    Nearest line = nearest();

    // The centre line decides for the whole width, so a slope never cuts into a ribbon's side.
    float clear = clearance(occluders, mix(probeFrom, probeTo, line.share));
    float seen = clamp(clear, 0.0, 1.0);

    vec2 aside = (line.offset.x * course.xy + line.offset.y * vec2(-course.y, course.x)) / line.radius;
    float inside = line.radius + 0.5 - line.away;
    float body = seen * step(blur, 0.0) * clamp(2.2 * (line.radius / radius - 1.15), 0.0, 1.0);
    // A purple tube is paled, so that it stands out from the purple floor of a valley.
    vec3 tube = mix(litSphere(core, aside), vec3(core.a), core.b * max(0.68 - core.g, 0.0));
    vec4 paint = vec4(mix(core.rgb, tube, body), core.a);
    paint = mix(outline, paint, clamp(inside - outlineWidth, 0.0, 1.0));
    float cover = clamp(inside / (1.0 + blur * line.radius), 0.0, 1.0);
    float dash = smoothstep(0.17, 0.27, abs(fract(mix(course.z, course.w, line.share)) - 0.5));
    // A hidden part is a thin thread that fades as the camera nears, or it would seem to lie on the hill before it.
    float behind = hiddenOpacity * radius / line.radius * clamp(0.45 * radius + 0.5 - line.away, 0.0, 1.0);
    colour = mix(thread * behind * mix(gapOpacity, 1.0, dash), paint * cover, seen);

    // A tube shades the ground if that is close behind it, and most on the side away from the light.
    float skirt = min((line.reach - line.away) / (line.reach - line.radius), 1.0);
    float lee = max(0.6 - 0.5 * dot(aside, lightOnScreen.xy), 0.0);
    colour.a += (1.0 - cover) * shadowOpacity * body * skirt * skirt * lee * clamp(2.0 - 0.3 * clear, 0.0, 1.0);
}
