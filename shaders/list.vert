// The part of the picture that the target shows: its top left corner and its size, in pixels.
uniform vec4 part;

layout(location = 0) in vec2 at;
layout(location = 1) in vec2 atlasTexel;
layout(location = 2) in vec4 colour;

out vec2 texel;
out vec4 paint;

void main() {
    vec2 share = (at - part.xy) / part.zw;
    gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
    texel = atlasTexel;
    paint = vec4(colour.rgb * colour.a, colour.a);
}
