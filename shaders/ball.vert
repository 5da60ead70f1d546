// Four vertices make a square on screen around each ball or shadow. Each has four texels: its centre and its radius
// in pixels; the two paints; and its outline's width, how far it is lit, its hidden opacity and its kind.
uniform sampler2D balls;
uniform sampler2D occluders;
// The pixel that the camera looks straight at.
uniform vec2 principal;

// The kinds are the values of picture.Hiding, and then this.
const float hiddenInPart = 1.0, hiddenWhole = 2.0, shadow = 3.0;
// How far a shadow reaches, in radii.
const float shadowReach = 3.0;

// From the centre, in pixels.
noperspective out vec2 offset;
// The centre's pixel and depth, and the radius in pixels.
flat out vec4 sphere;
// The slope of the line of sight, the radii to a unit of depth, and 1 for a shadow.
flat out vec4 sight;
flat out vec4 core;
flat out vec4 outline;
// The outline's width, how far it is lit, the hidden opacity, and how much is seen, or −1 if each pixel decides.
flat out vec4 style;

void main() {
    int first = gl_VertexID & ~3, corner = gl_VertexID & 3;
    vec4 ball = element(balls, first);
    core = element(balls, first + 1);
    outline = element(balls, first + 2);
    style = element(balls, first + 3);
    float kind = style.w;

    vec4 clip = view * vec4(ball.xyz, 1.0);
    sphere = vec4(toWindow(clip) * vec3(viewport, 1.0), ball.w);
    vec3 back = -normalize(vec3(view[0][2], view[1][2], view[2][2]));
    const float radii = 2.0; // over which to measure depth, for precision
    float nearer = toWindow(view * vec4(ball.xyz + back * radii * ball.w * clip.w / focal, 1.0)).z;
    sight = vec4((sphere.xy - principal) / focal, radii / max(sphere.z - nearer, 1e-9), float(kind == shadow));

    float centreSeen = clamp(clearance(occluders, probe(ball.xyz, ball.w, 0.0)), 0.0, 1.0);
    style.w = kind == hiddenInPart ? -1.0 : kind == hiddenWhole ? centreSeen : 1.0;

    float reach = kind == shadow ? shadowReach * ball.w : ball.w + 0.5;
    offset = reach * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    gl_Position = vec4(2.0 * (sphere.xy + offset) / viewport - 1.0, clip.z < -clip.w ? 2.0 : 0.0, 1.0);
}
