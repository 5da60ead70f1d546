// A line drawing: contours and draped lines tell the surface's shape, on a ground that is white or faintly shaded.
uniform vec3 ink;
out vec4 colour;

// The share of white that a slope keeps. It stays far above the mid grey at which a photocopier turns it black.
float shade(vec3 normal, vec2 hidden) {
    float away = clamp(1.0 - dot(normal, light) / light.z, 0.0, 1.0);
    return 1.0 - (1.0 - flatness) * (0.13 * away + 0.07 * hidden.r + 0.03 * hidden.g);
}

void main() {
    Ground here = ground();
    vec2 place = origin.xy + offset.xy;
    float depth = 1.0 / gl_FragCoord.w, footprint = depth * footprintPerDepth;

    vec3 normal = shadingNormal(boxHeight * here.slope, footprint);
    vec3 drawn = paint(here.level, place) * shade(normal, hiddenAt(place, normal, footprint));
    drawn *= gl_FrontFacing ? 1.0 : 0.84;
#ifdef TINTED
    // The tint's hatching drapes the surface, and black contours would be taken for a part of it.
    drawn = mix(drawn, ink, 0.3 * nearestContour(here).cover);
#else
    drawn = mix(drawn, ink, min(0.62 * linesCover(footprint), 0.42));
    drawn = mix(drawn, ink, nearestContour(here).cover);
#endif
#ifdef HATCHED
    drawn = mix(drawn, ink, min(1.67 * hatchCover(here.margin, place), 1.0));
#endif
#ifdef CUT
    drawn = withCutMarked(drawn, here, place);
#endif
    colour = vec4(hazed(drawn, depth), 1.0);
    discardBeyondLimits();
}
