#ifdef TABLE
in vec3 position;
#endif

out vec4 pixel;

void main() {
    vec2 at = gl_FragCoord.xy * frame.screen.xy;
    vec2 off_centre = at - vec2(0.5, 0.45);
    vec3 shade = mix(frame.backdrop_bottom.rgb, frame.backdrop_top.rgb, at.y) *
                 (1.0 - 0.45 * dot(off_centre, off_centre));
#ifdef TABLE
    shade *= mix(1.0, frame.backdrop_bottom.w, 1.0 - sunlight_at(position, vec3(0.0, 0.0, 1.0)));
#endif
    // A 2 by 2 dither hides the bands of so slow a gradient.
    vec2 odd = mod(floor(gl_FragCoord.xy), 2.0);
    float dither = (2.0 * abs(odd.x - odd.y) + odd.y - 1.5) / 1020.0;
    pixel = vec4(to_display(shade) + dither, 1.0);
}
