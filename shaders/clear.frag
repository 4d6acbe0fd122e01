// Water and glass. Only the nearest surface is drawn, over a copy of what lies behind it, so no
// inner face shows through and the tint follows the true thickness.

in vec4 place;
flat in vec4 origin, ambient, colour, finish;
flat in vec4 to_sun, to_eye, sunshine, sky;
#ifdef FLOW
in vec4 current;
in vec3 tilt, tint;
#else
flat in vec4 facing;
#endif

uniform sampler2D behind_colour, behind_depth;

out vec4 pixel;

float distance_of(float depth) {
    float near = sunshine.w;
    float far = sky.w;
    return to_eye.w > 0.0 ? near * far / (far - depth * (far - near)) : mix(near, far, depth);
}

struct Surface {
    vec3 normal, tint;
    float foam;
    float least; // the thickness that even a sliver is given, so that it can be seen
};

#ifdef FLOW
// The pattern is carried along by the current for a while and then starts again. Two such, out of
// step, are faded into each other.
Surface find_surface(float calm) {
    vec3 position = place.xyz + origin.xyz;
    bool falls = current.w > 0.5;
    vec2 at = falls ? vec2(3.5 * (position.x + 0.6 * position.y), 0.7 * position.z) : 1.9 * position.xy;
    vec2 drift = falls ? vec2(0.0, -3.5) : 1.9 * current.xy + 0.2;
    float phase = fract(0.9 * to_sun.w);
    float share = abs(2.0 * phase - 1.0);
    vec2 waves = vec2(noise(at - drift * (phase - 0.5)), noise(at + 31.7 - drift * (fract(phase + 0.5) - 0.5)));
    float wave = mix(waves.x, waves.y, share) * calm;
    float unrest = 0.1 + 0.12 * min(length(current.xy), 2.0);

    Surface surface;
    surface.normal = normalize(tilt + vec3(unrest * tilt.z * vec2(wave, calm * waves.x * waves.y * 2.0), 0.0));
    surface.tint = tint * (1.0 + unrest * wave);
    // Foam gathers along the lines where the pattern passes through zero, which makes lace.
    float lace = falls ? 0.9 * wave : 0.3 - 2.2 * abs(wave);
    surface.foam = clamp(1.7 * (current.z - 0.3) + lace, 0.0, 0.9) * min(4.0 * current.z, 1.0);
    surface.least = falls ? 0.3 + 2.0 * current.z : 0.0;
    return surface;
}
#else
Surface find_surface(float calm) {
    Surface surface = Surface(facing.xyz, colour.rgb, 0.0, 0.9);
#ifdef WATER
    vec2 at = (place.xy + origin.xy) * 1.7;
    vec2 slope = vec2(noise(at + 0.5 * to_sun.w), noise(at.yx * 1.3 - 0.4 * to_sun.w + 17.0));
    surface.normal = normalize(facing.xyz + vec3(0.13 * calm * facing.z * slope, 0.0));
#endif
    return surface;
}
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 behind = texelFetch(behind_colour, texel, 0);
    float thickness = distance_of(texelFetch(behind_depth, texel, 0).r) - distance_of(gl_FragCoord.z);
    thickness = clamp(thickness, 0.0, 7.0);
    Surface surface = find_surface(clamp(1.5 - 3.5 * length(fwidth(place.xy)), 0.0, 1.0));
    vec3 normal = surface.normal;
    vec3 view = normalize(to_eye.xyz - place.xyz * to_eye.w);
// Where there is no sun, the bed tells how much lamplight falls here, and ripples catch that.
    vec3 lamps = 4.0 * from_display(behind.rgb);
    float ripple = max(1.0 + 5.0 * (normal.x + normal.y) * normal.z, 0.0);
#ifdef INDOORS
    float sunny = 0.0;
    vec3 light = 0.06 + sky.rgb + lantern_on(place.xyz, normal) + lamps;
    vec3 mirrored = light * (0.12 + 1.2 * surface.tint) * ripple;
#elif defined(UNDERGROUND)
    float sunny = 0.6;
    vec3 light = (ambient.rgb + sunshine.rgb + lamps) * (0.65 + 0.35 * ripple);
    vec3 mirrored = (sky.rgb + 1.5 * lamps) * (ripple * ripple);
#else
    float sunny = sunlight();
    vec3 light = ambient.rgb + sunshine.rgb * ((0.25 + 0.5 * max(dot(normal, to_sun.xyz), 0.0)) * (0.35 + 0.65 * sunny));
    vec3 mirrored = sky.rgb * (2.3 - 0.9 * reflect(-view, normal).z);
#endif

#ifdef WATER
    // A film only darkens the ground. In deeper water red goes first, so shallows are green-blue.
    float body = clamp(12.0 * thickness - 0.9 + 2.0 * surface.least, 0.0, 1.0);
    vec3 passed = exp2(-finish.w * body * (thickness + max(surface.least, 0.5)) * vec3(2.6, 1.15, 0.95));
    float cloud = 1.0 - passed.b;
    vec3 own = surface.tint * (light + colour.w) * cloud * mix(1.25, 0.7, cloud * cloud);
    passed *= mix(0.62, 1.0, body);
    float foam = body * max(surface.foam * step(colour.w, 0.0), 0.07 * max(normal.z, 0.0) * (1.0 - 5.0 * thickness));
    own = mix(own, 0.85 * light, foam);
    passed *= 1.0 - foam;
#else
    float cloud = 1.0 - exp2(-finish.w * (0.35 * thickness + 1.0));
    vec3 passed = mix(vec3(1.0), surface.tint, 0.75) * (1.0 - cloud);
    vec3 own = surface.tint * (light + colour.w) * cloud;
#endif

    float grazing = 1.0 - clamp(dot(normal, view), 0.0, 1.0);
    float mirror = 0.04 + 0.6 * grazing * grazing * grazing * grazing;
    #ifdef WATER
    mirror *= 0.25 + 0.75 * abs(normal.z); // or a cut side of hexagons looks pleated
#endif
    float glint = max(dot(normal, normalize(view + to_sun.xyz)), 0.0);
    for (int i = 0; i < 8; i++) {
        glint *= glint;
    }
    own = own * (1.0 - mirror) + mirrored * mirror + sunshine.rgb * (0.9 * sunny * glint);
    passed *= 1.0 - mirror;
#ifdef INDOORS
    own = through_mist(own, place.xyz);
#endif
    float opacity = 1.0 - (1.0 - behind.a) * passed.g;
    vec3 shade = (tone_map(max(own, 0.0)) + from_display(behind.rgb) * passed * behind.a) / max(opacity, 1e-3);
    pixel = vec4(to_display(min(shade, 1.0)), opacity);
}
