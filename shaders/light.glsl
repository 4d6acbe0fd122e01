// Put before the fragment shaders that are lit.

uniform sampler2DShadow shadow_maps; // side by side: the whole scene, and near the target

// The lookup steps off the surface by about a texel, which avoids acne without a gap at the foot.
float sunlight_at(vec3 position, vec3 normal) {
    vec3 whole = (frame.to_shadow * vec4(position, 1.0)).xyz;
    vec2 near = whole.xy * frame.near_shadow.xy + frame.near_shadow.zw;
    vec2 off_centre = abs(near - 0.5);
    bool is_near = max(off_centre.x, off_centre.y) < 0.49;
    float texel = is_near ? frame.shadow_texel.y : frame.shadow_texel.x;
    vec3 lifted = whole + mat3(frame.to_shadow) * (normal * (1.3 * texel));
    vec2 place = is_near ? lifted.xy * frame.near_shadow.xy + frame.near_shadow.zw : lifted.xy;
    place = clamp(place, frame.shadow_texel.z, 1.0 - frame.shadow_texel.z);
    place.x = 0.5 * place.x + (is_near ? 0.5 : 0.0);
    return texture(shadow_maps, vec3(place, min(lifted.z - frame.shadow_texel.w, 0.9995)));
}

vec3 skylight_on(vec3 normal) {
    // Brighter on the sun's side, so that walls in the shade still differ.
    return mix(frame.earth_colour.rgb, frame.sky_colour.rgb, 0.55 + 0.45 * normal.z) *
           (1.0 + 0.16 * dot(normal.xy, frame.sun.xy));
}

vec3 toward_eye(vec3 position) {
    return frame.eye.xyz - position * frame.eye.w;
}

// On foot indoors, the person carries a lantern, and the distance is lost in the dark.
vec3 lantern_on(vec3 position, vec3 normal) {
    vec3 way = toward_eye(position);
    float squared = dot(way, way);
    float facing = max(dot(normal, way) * inversesqrt(squared), 0.0);
    return vec3(1.0, 0.93, 0.82) * ((0.3 + 0.7 * facing) / (1.7 + 0.4 * squared));
}

vec3 through_mist(vec3 light, vec3 position) {
    vec3 way = toward_eye(position) / frame.sky_colour.w;
    float clear = max(1.0 - dot(way, way), 0.0);
    return mix(frame.backdrop_top.rgb, light, clear * clear);
}
