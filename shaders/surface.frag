uniform sampler2D relief;
uniform sampler2D colourMap;
uniform float boxHeight;
uniform vec3 light;
uniform vec3 halfway;
// Contours lie where contours.x * level + contours.y is whole.
uniform vec2 contours;
uniform float contourWidth;
// At 1 the surface is a map, with no light and stronger contours.
uniform float flatness;
#ifdef TINTED
uniform sampler2D tint;
uniform vec4 lost;
#endif
in vec2 texel;
out vec4 colour;

float contourCover(float count) {
    float perPixel = max(length(vec2(dFdx(count), dFdy(count))), 1e-6);
    float pixels = abs(fract(count + 0.5) - 0.5) / perPixel;
    // Lines fade where they would crowd, and on a plateau that lies at a
    // contour's level, where rounding noise would decide their course.
    float room = smoothstep(2.0, 5.0, 1.0 / (perPixel * contourWidth));
    float slope = smoothstep(2e-5, 2e-4, perPixel * contourWidth);
    return clamp(0.5 * contourWidth + 0.5 - pixels, 0.0, 1.0) * room * slope;
}

// Diagonal stripes where the margin is negative, and a line along its border.
float hatchCover(float margin) {
    float outside = margin / max(fwidth(margin), 1e-20);
    float count = 26.0 * (texel.x + texel.y);
    float stripe = clamp(0.6 * contourWidth + 0.5 - abs(fract(count) - 0.5) / max(fwidth(count), 1e-6), 0.0, 1.0);
    return max(0.6 * stripe * clamp(0.5 - outside, 0.0, 1.0), clamp(0.8 * contourWidth + 0.5 - abs(outside), 0.0, 1.0));
}

void main() {
    vec4 here = textureLod(relief, texel, 0.0);
    float level = here.r;
#ifdef TINTED
    vec2 size = vec2(textureSize(relief, 0)), tints = vec2(textureSize(tint, 0));
    vec3 marks = textureLod(tint, ((texel * size - 0.5) / (size - 1.0) * (tints - 1.0) + 0.5) / tints, 0.0).rgb;
    level = marks.r;
#endif
    vec3 base = textureLod(colourMap, vec2(level * (255.0 / 256.0) + 0.5 / 256.0, 0.5), 0.0).rgb;
#ifdef TINTED
    base = mix(mix(base, lost.rgb, marks.b), vec3(1.0), 0.8 * marks.g);
#endif
    vec3 normal = normalize(vec3(-boxHeight * here.gb, 1.0));

    // Level ground shows the colour bar's own colour.
    float shade = 1.0 + 0.36 * (dot(normal, light) - light.z);
    float gloss = max(dot(normal, halfway), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    vec3 lit = mix(base * shade + 0.07 * gloss * gloss * (1.0 - base), base, flatness);

    // The colour map runs from dark to light, so low contours are light and high ones dark.
    float count = contours.x * here.r + contours.y;
    float contour = (round(count) - contours.y) / contours.x;
#ifdef TINTED
    bool dark = level < 0.47 && marks.b < 0.5;
#else
    bool dark = contour < 0.47;
#endif
    vec3 line = dark ? mix(lit, vec3(1.0), 0.22 + 0.14 * flatness) : (0.68 - 0.1 * flatness) * lit;
    lit = mix(lit, line, contourCover(count) * step(abs(contour - 0.5), 0.4995));
#ifdef HATCHED
    lit = mix(lit, vec3(level < 0.6 ? 1.0 : 0.1), 0.62 * hatchCover(here.a));
#endif
    colour = vec4(gl_FrontFacing ? lit : 0.6 * lit, 1.0);
}
