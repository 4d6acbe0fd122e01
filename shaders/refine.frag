// Adds a pass to the sum in linear light, or turns the sum into a picture.

uniform sampler2D behind_colour;
uniform vec4 placement[2]; // x is one over the number of passes

out vec4 pixel;

void main() {
    vec4 texel = texelFetch(behind_colour, ivec2(gl_FragCoord.xy), 0);
#ifdef RESOLVE
    pixel = vec4(to_display(texel.rgb / max(texel.a, 1e-6)), texel.a * placement[0].x);
#else
    pixel = vec4(from_display(texel.rgb) * texel.a, texel.a);
#endif
}
