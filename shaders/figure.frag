// Trolls and puyos: plain colours on smooth normals.
in vec4 place;
in vec3 tilt;
flat in vec4 colour, finish;
flat in vec4 to_sun, to_eye, sunshine, sky;
flat in vec3 earth, lamp;
out vec4 pixel;

void main() {
#ifdef BLOB
    // The colour multiplies what is already there.
    float darkness = 0.5 * clamp(1.6 - 1.6 * dot(tilt.xy, tilt.xy), 0.0, 1.0);
    pixel = vec4(vec3(1.0 - darkness), 1.0);
#else
    vec3 normal = normalize(tilt);
    float open = 1.0 - 0.72 * place.w;
    vec3 light = (mix(earth, sky.rgb, 0.55 + 0.45 * normal.z) + lamp * (0.35 + 0.1 * normal.z)) * open + colour.w;
    vec3 gleam = vec3(0.0);
#ifdef INDOORS
    light = through_mist(light + lantern_on(place.xyz, normal) * open, place.xyz);
#elif defined(GLOSSY)
    // Jelly: light wraps round it, the rim mirrors the sky, and a window is seen in it.
    vec3 view = normalize(to_eye.xyz - place.xyz * to_eye.w);
    float facing = dot(normal, to_sun.xyz);
    light += sunshine.rgb * (0.62 * open * smoothstep(-0.45, 1.0, facing) * mix(1.0, sunlight(), 0.55 * smoothstep(0.1, 0.4, facing)));
    float rim = 1.0 - clamp(dot(normal, view), 0.0, 1.0);
    float glint = max(dot(normal, normalize(view + to_sun.xyz)), 0.0);
    for (int i = 0; i < 4; i++) {
        glint *= glint;
    }
    light *= 1.0 - 0.45 * finish.y * rim;
    gleam = finish.y * open * (sky.rgb * (0.55 * rim * rim * rim) + sunshine.rgb * (0.07 * glint + 0.75 * smoothstep(0.72, 0.86, glint)));
#else
    light += sunshine.rgb * (max(dot(normal, to_sun.xyz), 0.0) * sunlight());
#endif
    pixel = vec4(to_display(tone_map(colour.rgb * light + gleam)), 1.0);
#endif
}
