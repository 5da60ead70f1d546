// The colour of the surface tells its height, and the light and the lines tell its shape.
uniform sampler2D colourMap;
#ifdef TINTED
uniform sampler2D tint;
#endif
// How much the surface hides of the sky, in red, and of the light, in green.
uniform sampler2D shadows;
// The eye's position less the origin's.
uniform vec3 eye;
// How much of the box a line's width spans at a depth of 1.
uniform float footprintPerDepth;
uniform vec3 rulingOfX, rulingOfY;
uniform float linesOpacity;
out vec4 colour;

// Reads an image whose outermost texels lie on the sides of the box.
vec4 overBox(sampler2D image, vec2 size, vec2 place) {
    return textureLod(image, 0.5 + place * (0.5 - 0.5 / size) / halfSize, 0.0);
}

// The colour with no light on it.
vec3 paint(float level, vec2 place) {
#ifdef TINTED
    return overBox(tint, vec2(textureSize(tint, 0)), place).rgb;
#else
    return textureLod(colourMap, vec2(level, 0.5), 0.0).rgb;
#endif
}

float brightnessOf(vec3 colour) { return dot(colour, vec3(0.3, 0.59, 0.11)); }

// From near, gentle slopes are lit as steeper ones, or the floor of a valley would show no shape.
vec3 shadingNormal(vec2 slope, float footprint) {
    float steepening = clamp(0.7 - 230.0 * footprint, 0.0, 0.4);
    // The steepening turns over some way on screen, however narrow a valley is, or its floor would seem creased.
    float turning = 200.0 * footprint;
#ifdef CLOSE
    float bend = 60.0 * lineWidth * length(vec4(dFdx(slope), dFdy(slope)));
    turning += min(bend, 0.1 * clamp(closeness, 0.0, 1.0)); // the bound keeps a true crease sharp
#endif
    return normalize(vec3(-slope * (1.0 + steepening / (length(slope) + turning)), 1.0));
}

// How much is hidden of the sky and of the light. A shadow that fills the view tells nothing of the shape, so it
// pales from near, as if the eye adapted, while a pit stays dark.
// A sheer wall has none, since one texel would span it from foot to top.
vec2 hiddenAt(vec2 place, vec3 normal, float footprint) {
    vec2 strength = min(vec2(0.8, 0.25) + 330.0 * footprint, 1.0) * clamp(8.0 * normal.z - 0.2, 0.0, 1.0);
    return strength * vec2(0.8, 0.9) * overBox(shadows, vec2(SHADOW_SIDE), place).rg;
}

// Lights an sRGB colour, in linear light with a gamma of 2. Level, open ground keeps the colour that it has.
vec3 lighted(vec3 base, vec3 normal, vec2 hidden) {
    vec3 toEye = normalize(eye - offset);
    float facing = max(dot(normal, toEye), 0.0), incidence = dot(normal, light);
    float unshadowed = 1.0 - hidden.g, brightness = brightnessOf(base);

    // A warm key light, and a cool fill from the viewer's side. Each is 1 on level ground.
    float key = max(incidence + 0.1, 0.0) / (light.z + 0.1) * unshadowed;
    float fill = (1.0 + 0.7 * (facing - max(toEye.z, 0.0))) * (1.0 - hidden.r);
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
    float added = (0.22 * gloss * unshadowed * sloping + 0.3 * surplus * (1.0 - brightness)) * (1.0 - brightness);

    // Ground that turns away mirrors the sky, which sets a ridge off from what lies behind it.
    float grazing = max(1.0 - 2.2 * facing, 0.0);
    float sheen = grazing * grazing * max(sloping, haze.a);
    return sqrt(lit + hue * hue * (added + 0.09 * sheen) + vec3(0.0, 0.02, 0.08) * sheen);
}

// The lines of x and y are a shade of the ground, lighter where that is dark.
vec3 withLines(vec3 lit, float brightness, float footprint) {
    float cover = max(drapedCover(rulingOfX, offset.x, footprint), drapedCover(rulingOfY, offset.y, footprint));
    vec3 ink = mix(lit + vec3(0.16, 0.16, 0.26), 0.72 * lit, clamp(80.0 * (brightness - 0.5), 0.0, 1.0));
    // From near they give way to the contours, which then show the shape even of gentle ground.
    return mix(lit, ink, linesOpacity * cover * clamp(0.3 + 300.0 * footprint, 0.61, 1.0));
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
    vec3 lit = mix(lighted(base, normal, hiddenAt(place, normal, footprint)), base, flatness);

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
}
