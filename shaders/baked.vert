// Furniture and rock, which have many small faces. All their light is worked out here.
layout(location = 0) in vec3 steps;
layout(location = 1) in ivec2 material_and_occlusion;
layout(location = 2) in ivec4 normal_and_shade;
layout(location = 3) in ivec4 lamps_and_spread; // the square root of the lamplight

uniform vec4 placement[2]; // the origin of the mesh, and the size of a step

out vec3 shade;
out vec3 sunlit; // what the sun adds where it is not in shadow
out vec3 mottle; // the place in the pattern, and its strength

void main() {
    vec3 normal = vec3(normal_and_shade.xyz) / 127.0;
    vec3 position = placement[0].xyz + steps * placement[1].xyz;
    gl_Position = frame.to_clip * vec4(position, 1.0);

    Material material = materials[material_and_occlusion.x];
    float open = 1.0 - 0.72 * float(material_and_occlusion.y) / 255.0;
    vec3 lamps = vec3(lamps_and_spread.xyz) / 127.0;
    lamps *= lamps * frame.sun_colour.w;
    // What glows keeps its own colour, and is not washed out by the light around it.
    float glow = material.colour.w * (0.66 + dot(normal, vec3(0.3, 0.16, 0.24)));
    lamps /= 1.0 + 4.0 * material.colour.w;
    glow = min(glow, 0.7 + 0.25 * glow); // or the tone map would turn a red flame pink
#ifdef INDOORS
    vec3 light = (skylight_on(normal) + lantern_on(position, normal) + lamps) * open;
    shade = material.colour.rgb * through_mist(light + glow, position);
#else
    float direct = 0.45 + 0.55 * open;
    shade = material.colour.rgb * (skylight_on(normal) * open + lamps * direct + glow);
    sunlit = material.colour.rgb * frame.sun_colour.rgb * (max(dot(normal, frame.sun.xyz), 0.0) * direct);
#ifdef UNDERGROUND
    shade += 1.7 * sunlit; // more than the floor gets, so that things stand out from it
#else
    pass_on_shadow(position, normal);
#endif
#endif

    // The mottling is finer on furniture, whose steps are, and fades before it would shimmer.
    float fineness = 1.0 / (40.0 * placement[1].x);
    vec3 at = (position + frame.pattern_origin.xyz) * fineness;
    float pixel = (frame.screen.z + frame.screen.w * abs(gl_Position.w)) * fineness;
    mottle = vec3(at.x + 0.12 * at.z, at.y + 0.35 * at.z, material.finish.w * clamp(1.5 - 2.0 * pixel, 0.0, 1.0));
}
