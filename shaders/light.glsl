// Lighting, shared by the vertex and fragment shaders. In software a uniform costs far more to read
// than a flat input, so whatever is the same across a face is worked out for its vertices.

vec3 skylight_on(vec3 normal) {
    // Brighter toward the sun, so that walls in the shade still differ.
    return mix(frame.earth_colour.rgb, frame.sky_colour.rgb, 0.55 + 0.45 * normal.z) *
           (1.0 + 0.16 * dot(normal.xy, frame.sun.xy));
}

// Indoors the eye is at the origin. The person carries a lantern, and the distance is lost in the
// dark.
vec3 lantern_on(vec3 position, vec3 normal) {
    float squared = dot(position, position);
    float facing = max(-dot(normal, position) * inversesqrt(squared), 0.0);
    return vec3(1.0, 0.93, 0.82) * ((0.3 + 0.7 * facing) / (2.4 + 0.4 * squared));
}

vec3 through_mist(vec3 light, vec3 position) {
    float clear = max(1.0 - dot(position, position) / (MIST_RANGE * MIST_RANGE), 0.0);
    return light * clear * clear;
}

// The directions in which the pattern of a face runs.
vec3 face_across(vec3 normal) {
    return abs(normal.z) > 0.7 ? vec3(1.0, 0.0, 0.0)
                               : vec3(-normal.y, normal.x, 0.0) * inversesqrt(dot(normal.xy, normal.xy) + 1e-6);
}

vec3 face_up(vec3 normal) {
    return abs(normal.z) > 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

// The two shadow maps lie side by side: the whole scene, and near the target of the camera.
#ifdef VERTEX
struct Material {
    vec4 colour, cover, tiling, finish;
};
layout(std140) uniform Palette {
    Material materials[256];
};

out vec3 whole_lookup, near_lookup;

// The lookup steps off the surface by about a texel, which avoids acne without a gap at the foot.
// From pass to pass it also wanders along the surface, which smooths the texels away.
vec3 shadow_place(vec3 position, vec3 normal, float texel) {
    vec3 wander = frame.shadow_wander.xyz - normal * dot(normal, frame.shadow_wander.xyz);
    vec3 place = (frame.to_shadow * vec4(position + (1.3 * normal + wander) * texel, 1.0)).xyz;
    return vec3(place.xy, place.z - frame.shadow_texel.z);
}

void pass_on_shadow(vec3 position, vec3 normal) {
    whole_lookup = shadow_place(position, normal, frame.shadow_texel.x);
    near_lookup = shadow_place(position, normal, frame.shadow_texel.y);
    near_lookup.xy = near_lookup.xy * frame.near_shadow.xy + frame.near_shadow.zw;
}
#elif defined(UNDERGROUND)
// What stands for the sun there casts no shadow.
float sunlight() {
    return 1.0;
}
#else
in vec3 whole_lookup, near_lookup;
uniform sampler2DShadow shadow_maps;

float sunlight() {
    vec3 place = vec3(clamp(whole_lookup.xy, 0.001, 0.999), whole_lookup.z);
#ifdef NEAR_SHADOW
    vec2 off_centre = abs(near_lookup.xy - 0.5);
    place = max(off_centre.x, off_centre.y) < 0.49 ? near_lookup + vec3(1.0, 0.0, 0.0) : place;
#endif
    return texture(shadow_maps, vec3(0.5 * place.x, place.y, min(place.z, 0.9995)));
}
#endif
