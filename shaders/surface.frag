// The colour of the surface tells its height, and the light and the lines tell its shape.
out vec4 colour;

float brightnessOf(vec3 colour) { return dot(colour, vec3(0.3, 0.59, 0.11)); }

// Lights an sRGB colour, in linear light with a gamma of 2. Level, open ground keeps the colour that it has.
vec3 lighted(vec3 base, vec3 normal, vec2 hidden, float footprint) {
    vec3 toEye = normalize(eye - offset);
    float facing = max(dot(normal, toEye), 0.0), incidence = dot(normal, light);
    float unshadowed = 1.0 - hidden.g, brightness = brightnessOf(base);

    // A warm key light, and a cool fill from the viewer's side. Each is 1 on level ground.
    float key = max(incidence + 0.1, 0.0) / (light.z + 0.1) * unshadowed;
    float fill = (1.0 + 0.7 * (facing - max(toEye.z, 0.0))) * (1.0 - hidden.r);
    // From near, a slope that faces away from the light can fill the view, and the eye would adapt a little to it.
    float nearness = clamp(1.38 - 670.0 * footprint, 0.0, 1.0);
    key += 0.2 * nearness * max(1.0 - key, 0.0);
    float surplus = max(key - 1.0, 0.0);
    key -= 0.85 * brightness * surplus; // which would burn a bright colour out
    vec3 lit = base * base * (vec3(0.68, 0.64, 0.54) * key + vec3(0.32, 0.36, 0.46) * fill);

    // A dark colour has little to scale, so light is added in its own hue. White would wash it out.
    vec3 hue = (base + vec3(0.06, 0.08, 0.13)) / (max(base.r, max(base.g, base.b)) + 0.12);
    float sloping = min(4.0 * (1.0 - normal.z), 1.0);
    float gloss = max(2.0 * facing * incidence - dot(toEye, light), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    float added = (0.22 * gloss * unshadowed * sloping + (0.3 + 0.25 * nearness) * surplus * (1.0 - brightness)) * (1.0 - brightness);

    // Ground that turns away mirrors the sky, which sets a ridge off from what lies behind it.
    float grazing = max(1.0 - 2.2 * facing, 0.0);
    float sheen = grazing * grazing * max(sloping, haze.a);
    return sqrt(lit + hue * hue * (added + 0.09 * sheen) + vec3(0.0, 0.02, 0.08) * sheen);
}

// The lines of x and y are a shade of the ground, lighter where that is dark.
vec3 withLines(vec3 lit, float brightness, float footprint) {
    vec3 ink = mix(lit + vec3(0.16, 0.16, 0.26), 0.72 * lit, clamp(80.0 * (brightness - 0.5), 0.0, 1.0));
    return mix(lit, ink, linesCover(footprint));
}

// Contours are bolder: nearly white where the colour map is dark, and nearly black where it is light.
vec3 withContours(vec3 lit, float brightness, Contour contour) {
    lit += (0.02 * lit + (1.0 - brightness) * vec3(0.045, 0.04, 0.065)) * contour.band * (1.0 - flatness);
#ifdef TINTED
    bool onDark = brightness < 0.42;
#else
    bool onDark = contour.level < 0.56 - 0.09 * flatness;
#endif
    vec3 ink = onDark ? vec3(0.8, 1.0, 1.0) : vec3(0.0);
    return mix(lit, ink, (0.6 + 0.1 * flatness) * contour.cover);
}

void main() {
    Ground here = ground();
    vec2 place = origin.xy + offset.xy;
    float depth = 1.0 / gl_FragCoord.w, footprint = depth * footprintPerDepth;

    vec3 base = paint(here.level, place);
    vec3 normal = shadingNormal(boxHeight * here.slope, footprint);
    vec3 lit = mix(lighted(base, normal, hiddenAt(place, normal, footprint), footprint), base, flatness);

    float brightness = brightnessOf(base);
    lit = withLines(lit, brightness, footprint);
    lit = withContours(lit, brightness, nearestContour(here));
#ifdef HATCHED
    lit = mix(lit, vec3(brightness < 0.5 ? 1.0 : 0.1), 0.62 * hatchCover(here.margin, place));
#endif
    lit = gl_FrontFacing ? lit : 0.6 * lit;
#ifdef CUT
    lit = withCutMarked(lit, here, place);
#endif
    colour = vec4(hazed(lit, depth), 1.0);
    discardBeyondLimits();
}
