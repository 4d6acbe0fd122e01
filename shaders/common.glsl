// Put before every shader, after the version and the #defines of that program.
// Positions count from the target of the camera, so they are small wherever the scene lies.

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 to_shadow;      // into the shadow map of the whole scene, from 0 to 1
    vec4 near_shadow;    // scale and offset from there into the finer map near the target
    vec4 shadow_texel;   // its size in the whole map and in the near one; the depth bias
    vec4 shadow_wander;  // in texels
    vec4 eye;            // w is 0 if it is only a direction
    vec4 pattern_origin; // w is the blend between ticks
    vec4 sun;            // toward it; w is simulated time
    vec4 sun_colour;     // w is the strength of torches
    vec4 sky_colour;     vec4 earth_colour;   // the light that comes back from below
    vec4 backdrop_top, backdrop_bottom; // w of the bottom is how light a shadow on it is
    vec4 screen;         // one over its size; the size of a pixel in cells is z + w * depth
    vec4 depth_range;    // near, far; then the pixel of the picture where this tile starts
} frame;

// Within a percent of the sRGB curve, and several times cheaper in software.
vec3 to_display(vec3 light) {
    return 1.138 * sqrt(light) - 0.138 * light;
}

vec3 from_display(vec3 shown) {
    vec3 root = (1.138 - sqrt(1.295044 - 0.552 * shown)) / 0.276;
    return root * root;
}

// Leaves colours as they are up to the shoulder, then eases them toward white.
vec3 tone_map(vec3 light) {
    const float shoulder = 0.6;
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    float excess = max(peak - shoulder, 0.0);
    float mapped = min(peak, shoulder) + excess / (1.0 + excess / (1.0 - shoulder));
    return mix(light * (mapped / peak), vec3(mapped), excess / (excess + 7.0));
}

// From 0 to 1, for each of four whole-number points.
vec4 hash4(ivec4 x, ivec4 y) {
    uvec4 bits = uvec4(x) * 0x9E3779B1u ^ uvec4(y) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0xC2B2AE3Du;
    return vec4(ivec4(bits >> 16)) / 65535.0;
}

float hash(ivec2 point) {
    return hash4(ivec4(point.x), ivec4(point.y)).x;
}

// Smooth, from -1 to 1.
float noise(vec2 at) {
    vec2 corner = floor(at);
    vec2 t = at - corner;
    t = t * t * (3.0 - 2.0 * t);
    vec4 values = hash4(int(corner.x) + ivec4(0, 1, 0, 1), int(corner.y) + ivec4(0, 0, 1, 1));
    vec2 rows = mix(values.xz, values.yw, t.x);
    return 2.0 * mix(rows.x, rows.y, t.y) - 1.0;
}
