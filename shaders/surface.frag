// The colour of the surface tells its height, and the light and the lines tell its shape.
uniform sampler2D colourMap;
#ifdef TINTED
uniform sampler2D tint;
#endif
// How much is hidden of the sky, in red, and of the light, in green.
uniform sampler2D shadows;
// The eye's position less the origin's, and the focal length in pixels.
uniform vec3 eye;
uniform float focal;
// For x and y, the ruling's value at the origin, its change for a unit of the box, and its major spacing.
uniform vec3 linesX, linesY;

uniform float linesOpacity;
out vec4 colour;

// Reads an image whose outermost texels lie on the sides of the box.
vec4 overBox(sampler2D image, vec2 place) {
    vec2 size = vec2(textureSize(image, 0));
    return textureLod(image, 0.5 + place * (0.5 - 0.5 / size) / halfSize, 0.0);
}

vec3 colourOf(float level) { return textureLod(colourMap, vec2(level, 0.5), 0.0).rgb; }

// The colour with no light on it.
vec3 paint(float level, vec2 place) {
#ifdef TINTED
    return overBox(tint, place).rgb;
#else
    return colourOf(level);
#endif
}

// Lights an sRGB colour, in linear light with a gamma of 2. Level, open ground keeps the colour that it has.
vec3 lighted(vec3 base, vec3 normal, vec2 hidden) {
    vec3 toEye = normalize(eye - offset);
    float sun = max(dot(normal, light) + 0.15, 0.0) / (light.z + 0.15) * (1.0 - 0.85 * hidden.y);
    float sky = (0.7 + 0.3 * normal.z) * (1.0 - hidden.x);
    vec3 lit = base * base * (vec3(0.58, 0.55, 0.48) * sun + vec3(0.42, 0.45, 0.52) * sky);
    return sqrt(lit);
}

void main() {
    Ground here = ground();
    vec2 place = origin.xy + offset.xy;
    float depth = 1.0 / gl_FragCoord.w, footprint = depth * lineWidth / focal;

    vec3 base = paint(here.level, place);
    vec3 normal = normalize(vec3(-boxHeight * here.slope, 1.0));
    vec3 lit = mix(lighted(base, normal, overBox(shadows, place).rg), base, flatness);

    float brightness = dot(base, vec3(0.3, 0.59, 0.11));
    float lines = max(drapedCover(linesX.x + linesX.y * offset.x, linesX.y * footprint, linesX.z),
                      drapedCover(linesY.x + linesY.y * offset.y, linesY.y * footprint, linesY.z));
    lit = mix(lit, vec3(1.0), 0.3 * linesOpacity * lines);

    vec3 contour = brightness < 0.42 ? mix(lit, vec3(1.0), 0.22 + 0.14 * flatness) : (0.68 - 0.1 * flatness) * lit;
    lit = mix(lit, contour, contourCover(here, footprint));
#ifdef HATCHED
    lit = mix(lit, vec3(brightness < 0.5 ? 1.0 : 0.1), 0.62 * hatchCover(here.margin, place));
#endif
    lit = gl_FrontFacing ? lit : 0.6 * lit;
#ifdef CUT
    lit = withCutMarked(lit, here, place);
#endif
    colour = vec4(hazed(lit, depth), 1.0);
}
