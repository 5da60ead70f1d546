uniform vec2 viewport;
uniform float scale;
uniform sampler2D colours, depths;

noperspective in vec4 here;
flat in vec2 across;
out vec4 colour;

void main() {
    vec2 beyond = here.z < 0.0 ? -across : across;
    // A pixel whose centre is all but on the edge may have gone to either side.
    vec2 own = here.xy - (abs(here.z) < 0.01 ? beyond : vec2(0.0)), other = here.xy + beyond;
    if (scale < 1.0) {
        // Stretched pixels do not line up with those that were drawn, so each side is read a whole pixel from the edge.
        own = here.xy + here.z * across - beyond;
        other = own + 2.0 * beyond;
    }
    own /= viewport;
    other /= viewport;
    if (here.w > max(textureLod(depths, own, 0.0).r, textureLod(depths, other, 0.0).r)) discard;
    colour = mix(textureLod(colours, own, 0.0), textureLod(colours, other, 0.0), max(0.5 - abs(here.z) / scale, 0.0));
}
