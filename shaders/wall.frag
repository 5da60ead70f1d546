// A wall's paint over the sky. All colours are premultiplied.
uniform vec4 paint, zenith, horizon, nadir;
// How steeply the line of sight climbs in the lowest row of pixels, and how much more in each higher one.
uniform vec2 climb;
out vec4 colour;

void main() {
#ifdef SKY
    float steepness = 4.0 * (climb.x + climb.y * gl_FragCoord.y) + 0.6;
    float share = steepness * steepness / (1.0 + steepness * steepness);
    vec4 sky = mix(horizon, steepness > 0.0 ? zenith : nadir, share);
#else
    vec4 sky = horizon;
#endif
    colour = paint + (1.0 - paint.a) * sky;
}
