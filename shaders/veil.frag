// The picture as it is seen from under water.

uniform sampler2D behind_colour, behind_depth;
uniform vec4 placement[2]; // x and y are the near and far planes

out vec4 pixel;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float near = placement[0].x;
    float far = placement[0].y;
    float range = near * far / (far - texelFetch(behind_depth, texel, 0).r * (far - near));
    vec3 passed = exp2(-(min(range, 14.0) + 2.0) * vec3(0.6, 0.22, 0.17));
    vec3 murk = tone_map(vec3(0.02, 0.3, 0.45) * (0.1 + frame.sky_colour.rgb));
    vec3 behind = from_display(texelFetch(behind_colour, texel, 0).rgb);
    pixel = vec4(to_display(behind * passed + murk * (1.0 - passed.b)), 1.0);
}
