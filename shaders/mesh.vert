layout(location = 0) in vec3 steps;
layout(location = 1) in ivec2 material_and_occlusion;
layout(location = 2) in ivec4 normal_and_shade;
layout(location = 3) in ivec4 slide_and_spread;

#ifdef INSTANCED
layout(location = 4) in vec4 stand;   // position and yaw
layout(location = 5) in vec4 posture; // swing, lean, width and height
layout(location = 6) in vec4 stand_before;
layout(location = 7) in vec4 posture_before;
layout(location = 8) in vec4 lamp_and_material;
#else
const vec4 lamp_and_material = vec4(0.0);
#endif

uniform vec4 placement[2];     // the origin of the mesh; the size of a step, and 1 if vertices slide
uniform vec4 map_placement[2]; // scale and offset into its map; then the height of its floor

#ifdef SHADOW
uniform mat4 to_map;
#else


// Those that a fragment shader does not read are dropped when the program is linked.
out vec4 place;       // position, and occlusion
out vec3 map_place;   // in the map of the mesh, and height over its floor
flat out vec4 facing; // normal, and how much of the light map falls here
flat out vec4 origin; // of the patterns, and the strength of torches
flat out vec4 ambient, direct; // light from the sky and the sun; w is that on a bevel, across and up
flat out vec4 colour, cover, tiling, finish;

out vec3 tilt;
#ifdef FLOW
out vec4 current; // its velocity, its foam, and 1 where it falls
out vec3 tint;
#endif
flat out vec3 earth, lamp;
flat out vec4 to_sun, to_eye, sunshine, sky; // for water; w is the time, the projection, near and far

// Bevels catch the sun and, since the sky is above, are lighter on top.
float lean_toward(vec3 direction) {
    return dot(direction, frame.sun.xyz) + 0.45 * direction.z;
}

void pass_on_surface(vec3 position, vec3 normal) {
    Material material = materials[material_and_occlusion.x + int(lamp_and_material.w)];
    place = vec4(position, float(material_and_occlusion.y) / 255.0);
    map_place = vec3((position.xy + 0.06 * normal.xy) * map_placement[0].xy + map_placement[0].zw,
                     position.z - map_placement[1].x);
    facing = vec4(normal, float(normal_and_shade.w & 255) / 255.0);
    origin = vec4(frame.pattern_origin.xyz, frame.sun_colour.w);
    ambient = vec4(skylight_on(normal), lean_toward(face_across(normal)));
    direct = vec4(frame.sun_colour.rgb * max(dot(normal, frame.sun.xyz), 0.0), lean_toward(face_up(normal)));
    colour = vec4(material.colour.rgb, material.colour.w * (0.8 + dot(normal, vec3(0.2, 0.1, 0.2))));
    cover = material.cover;
    tiling = material.tiling;
    finish = material.finish;
    to_sun = frame.sun;
    to_eye = frame.eye;
    sunshine = vec4(frame.sun_colour.rgb, frame.depth_range.x);
    sky = vec4(frame.sky_colour.rgb, frame.depth_range.y);
    tilt = normal;
    earth = frame.earth_colour.rgb;
    lamp = lamp_and_material.rgb * frame.sun_colour.w;
#ifdef FLOW
    current = vec4(vec2(slide_and_spread.xy) / 16.0, place.w, facing.w);
    tint = colour.rgb;
#endif
    pass_on_shadow(position, normal);
}
#endif

void main() {
    vec3 normal = vec3(normal_and_shade.xyz) / 127.0;
#ifdef INSTANCED
    vec4 at = mix(stand_before, stand, frame.pattern_origin.w);
    vec4 pose = mix(posture_before, posture, frame.pattern_origin.w);
    mat2 turn = mat2(cos(at.w), sin(at.w), -sin(at.w), cos(at.w));
    vec3 local = (steps + vec3(slide_and_spread.xyz) * (2.0 * pose.x)) * placement[1].xyz;
    local.x += pose.y * local.z;
    vec3 position = placement[0].xyz + at.xyz + vec3(turn * local.xy * pose.z, local.z * pose.w);
    vec3 outward = vec3(0.0);
    normal.xy = turn * normal.xy;
#else
    vec3 slide = vec3(slide_and_spread.xyz) * (2.0 * (1.0 - frame.pattern_origin.w) * placement[1].w);
#ifdef FLOW
    slide.xy = vec2(0.0);
#endif
    vec3 position = placement[0].xyz + (steps + slide) * placement[1].xyz;
    vec3 outward = vec3(slide_and_spread.www >> ivec3(0, 2, 4) & 3) - 1.0;
#endif
#ifdef SHADOW
    gl_Position = to_map * vec4(position + outward * placement[0].w, 1.0);
#else
    float depth = (frame.to_clip * vec4(position, 1.0)).w;
    float pixel = frame.screen.z + frame.screen.w * abs(depth);
    gl_Position = frame.to_clip * vec4(position + outward * (0.015 * pixel), 1.0);
    pass_on_surface(position, normal);
#endif
}
