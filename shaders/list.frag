uniform sampler2D atlas;

in vec2 texel;
// Premultiplied.
in vec4 paint;

out vec4 pixel;

void main() {
    pixel = paint * texelFetch(atlas, ivec2(texel), 0).r;
}
