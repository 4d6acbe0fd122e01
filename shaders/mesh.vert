layout(location = 0) in vec3 steps;
layout(location = 1) in ivec2 material_and_occlusion;
layout(location = 2) in ivec4 normal_and_shade;
layout(location = 3) in ivec4 slide_and_spread;

uniform vec4 placement[2]; // the mesh's origin, and the size of a step

#ifdef SHADOW
uniform mat4 to_map;
#else
struct Material {
    vec4 colour, cover, tiling, finish;
};
layout(std140) uniform Palette {
    Material materials[256];
};

out vec4 place; // position, and occlusion
flat out vec4 facing; // normal, and how much of the light map falls here
flat out vec4 colour, cover, tiling, finish;
#endif

void main() {
    vec3 slide = vec3(slide_and_spread.xyz) * (2.0 * (1.0 - frame.pattern_origin.w));
    vec3 position = placement[0].xyz + (steps + slide) * placement[1].xyz;
    vec3 outward = vec3(slide_and_spread.www >> ivec3(0, 2, 4) & 3) - 1.0;
#ifdef SHADOW
    gl_Position = to_map * vec4(position + outward * placement[0].w, 1.0);
#else
    float depth = (frame.to_clip * vec4(position, 1.0)).w;
    float pixel = frame.screen.z + frame.screen.w * abs(depth);
    gl_Position = frame.to_clip * vec4(position + outward * (0.015 * pixel), 1.0);
    Material material = materials[material_and_occlusion.x];
    place = vec4(position, float(material_and_occlusion.y) / 255.0);
    facing = vec4(vec3(normal_and_shade.xyz) / 127.0, float(normal_and_shade.w & 255) / 255.0);
    colour = material.colour;
    cover = material.cover;
    tiling = material.tiling;
    finish = material.finish;
#endif
}
