flat in vec2 screen_scale, tile_start;
flat in vec4 bottom, top;

out vec4 pixel;

void main() {
    vec2 at = (gl_FragCoord.xy + tile_start) * screen_scale;
    vec2 off_centre = at - vec2(0.5, 0.45);
    vec3 shade = mix(bottom.rgb, top.rgb, at.y) *
                 (1.0 - 0.45 * dot(off_centre, off_centre));
#ifdef TABLE
    shade *= mix(bottom.w, 1.0, sunlight());
#endif
    // A 2 by 2 dither hides the bands of so slow a gradient.
    vec2 odd = mod(floor(gl_FragCoord.xy + tile_start), 2.0);
    float dither = (2.0 * abs(odd.x - odd.y) + odd.y - 1.5) / 1020.0;
    pixel = vec4(to_display(shade) + dither, 1.0);
}
