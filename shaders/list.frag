// The atlas of glyphs, which has only their coverage, or else a premultiplied image.
uniform sampler2D source;
uniform bool isImage;

in vec2 place;
// Premultiplied.
in vec4 paint;

out vec4 pixel;

void main() {
    vec4 texel = textureLod(source, place, 0.0);
    pixel = paint * (isImage ? texel : texel.rrrr);
}
