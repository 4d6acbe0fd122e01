// Water and glass. Only the nearest surface is drawn, over a copy of what lies behind it, so no
// inner face shows through and the tint follows the true thickness.

in vec4 place;
flat in vec4 facing;
flat in vec4 colour, finish;

uniform sampler2D behind_colour, behind_depth;

out vec4 pixel;

float distance_of(float depth) {
    float near = frame.depth_range.x;
    float far = frame.depth_range.y;
    return frame.eye.w > 0.0 ? near * far / (far - depth * (far - near)) : mix(near, far, depth);
}

vec3 rippled(vec3 normal) {
#ifdef WATER
    vec2 at = (place.xy + frame.pattern_origin.xy) * 1.7;
    float calm = clamp(1.5 - 5.0 * length(fwidth(place.xy)), 0.0, 1.0);
    vec2 slope = vec2(noise(at + 0.5 * frame.sun.w), noise(at.yx * 1.3 - 0.4 * frame.sun.w + 17.0));
    return normalize(normal + vec3(0.13 * calm * normal.z * slope, 0.0));
#else
    return normal;
#endif
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 behind = texelFetch(behind_colour, texel, 0);
    float thickness = distance_of(texelFetch(behind_depth, texel, 0).r) - distance_of(gl_FragCoord.z);
    thickness = clamp(thickness, 0.0, 7.0);
    vec3 normal = rippled(facing.xyz);
    vec3 view = normalize(toward_eye(place.xyz));
#ifdef INDOORS
    float sunny = 0.0;
    vec3 light = 0.22 + frame.sky_colour.rgb + lantern_on(place.xyz, normal);
    vec3 sky = light * (0.45 + 5.0 * (normal.x + normal.y) * facing.z); // ripples catch the torches
#else
    float sunny = sunlight();
    vec3 light = skylight_on(normal) + frame.sun_colour.rgb * ((0.25 + 0.5 * max(dot(normal, frame.sun.xyz), 0.0)) * (0.35 + 0.65 * sunny));
    vec3 sky = frame.sky_colour.rgb * (2.3 - 0.9 * reflect(-view, normal).z);
#endif

#ifdef WATER
    // Red goes first, so shallows are green-blue and depths are blue.
    vec3 passed = exp2(-finish.w * (thickness + 0.9) * vec3(2.6, 1.15, 0.95));
    float cloud = 1.0 - passed.b;
    vec3 own = colour.rgb * (light + colour.w) * cloud * mix(1.25, 0.7, cloud * cloud);
    own += 0.16 * light * max(facing.z, 0.0) * clamp(1.0 - 7.0 * thickness, 0.0, 1.0); // at the shore
#else
    float cloud = 1.0 - exp2(-finish.w * (0.35 * thickness + 1.0));
    vec3 passed = mix(vec3(1.0), colour.rgb, 0.75) * (1.0 - cloud);
    vec3 own = colour.rgb * (light + colour.w) * cloud;
#endif

    float grazing = 1.0 - clamp(dot(normal, view), 0.0, 1.0);
    float mirror = 0.04 + 0.6 * grazing * grazing * grazing * grazing;
    float glint = max(dot(normal, normalize(view + frame.sun.xyz)), 0.0);
    own = own * (1.0 - mirror) + sky * mirror + frame.sun_colour.rgb * (sunny * 0.9 * pow(glint, 220.0));
    passed *= 1.0 - mirror;
#ifdef INDOORS
    own = through_mist(own, place.xyz);
#endif
    float opacity = 1.0 - (1.0 - behind.a) * passed.g;
    vec3 shade = (tone_map(max(own, 0.0)) + from_display(behind.rgb) * passed * behind.a) / max(opacity, 1e-3);
    pixel = vec4(to_display(min(shade, 1.0)), opacity);
}
