// What a coloured surface and a line drawing share.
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

// Where a place is in an image whose outermost texels lie on the sides of the box.
vec2 overBox(vec2 size, vec2 place) { return 0.5 + place * (0.5 - 0.5 / size) / halfSize; }

// The colour with no light on it.
vec3 paint(float level, vec2 place) {
#ifdef TINTED
    const float sharper = -0.5;
    return texture(tint, overBox(vec2(textureSize(tint, 0)), place), sharper).rgb;
#else
    return textureLod(colourMap, vec2(level, 0.5), 0.0).rgb;
#endif
}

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
    vec2 strength = min(vec2(0.7, 0.25) + 330.0 * footprint, 1.0) * clamp(8.0 * normal.z - 0.2, 0.0, 1.0);
    return strength * vec2(0.8, 0.9) * textureLod(shadows, overBox(vec2(SHADOW_SIDE), place), 0.0).rg;
}

// How strongly a line of x or of y covers a pixel.
// From near they give way to the contours, which then show the shape even of gentle ground.
float linesCover(float footprint) {
    float cover = max(drapedCover(rulingOfX, offset.x, footprint), drapedCover(rulingOfY, offset.y, footprint));
    return linesOpacity * cover * clamp(0.3 + 300.0 * footprint, 0.61, 1.0);
}
