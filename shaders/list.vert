// The part of the picture that the target shows: its top left corner and its size, in pixels.
uniform vec4 part;
// The size of the atlas or the image, in texels.
uniform vec2 sourceSize;

layout(location = 0) in vec2 at;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 colour;

out vec2 place;
out vec4 paint;

void main() {
    vec2 share = (at - part.xy) / part.zw;
    gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
    place = texel / sourceSize;
    paint = vec4(colour.rgb * colour.a, colour.a);
}
