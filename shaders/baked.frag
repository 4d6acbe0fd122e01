in vec3 shade, sunlit, mottle;

out vec4 pixel;

void main() {
    vec3 light = shade;
#if !defined(INDOORS) && !defined(UNDERGROUND)
    light += sunlit * sunlight();
#endif
    pixel = vec4(to_display(tone_map(light * (1.0 + 0.8 * mottle.z * noise(mottle.xy)))), 1.0);
}
