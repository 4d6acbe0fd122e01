// Opaque surfaces. Software GL runs both sides of a branch, so variants are #defines.

in vec4 place;
flat in vec4 facing;
flat in vec4 colour, cover, tiling, finish;

uniform sampler2D mesh_map;
uniform vec4 map_placement[2]; // scale and offset into the map; then the height of the floor

out vec4 pixel;

// Where a pixel lies in its stone, brick or block.
struct Tile {
    ivec2 id;
    vec2 at;       // on the face, in cells
    vec2 gap;      // to the nearest edge each way, in cells
    vec2 blur;     // a pixel's size each way
    vec2 lean;     // how much more light the bevel at that edge catches than the face
    float size;    // in pixels
    float rise;    // from 0 at its bottom to 1 at its top
};

// Bevels catch the sun and, since the sky is above, are lighter on top.
float lean_toward(vec3 direction) {
    return dot(direction, frame.sun.xyz) + 0.45 * direction.z;
}

vec2 footprint(vec3 across, vec3 up) {
    return max(fwidth(vec2(dot(place.xyz, across), dot(place.xyz, up))), 1e-5);
}

#ifdef HEXES
Tile find_tile(vec3 position, vec3 normal) {
    const vec2 period = vec2(1.0, 1.7320508);
    bool is_level = abs(normal.z) > 0.5;
    vec3 inside = position - 0.05 * normal;
    vec2 even = inside.xy - vec2(0.5, 0.4330127);
    vec2 odd = even - 0.5 * period;
    even -= period * floor(even / period + 0.5);
    odd -= period * floor(odd / period + 0.5);
    vec2 local = dot(even, even) < dot(odd, odd) ? even : odd;
    vec3 across = is_level ? vec3(1.0, 0.0, 0.0) : vec3(-normal.y, normal.x, 0.0);
    vec3 up = is_level ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec2 blur = footprint(across, up);

    vec2 folded = abs(local);
    float slanted = dot(folded, vec2(0.5, 0.8660254));
    vec2 edge = sign(local) * (slanted > folded.x ? vec2(0.5, 0.8660254) : vec2(1.0, 0.0));
    float along = dot(local, across.xy);
    float course = inside.z / tiling.y;
    float rise = fract(course);

    Tile tile;
    tile.id = ivec2(floor((inside.xy - local) * 2.31 + 0.2)) + ivec2(0, 4099 * int(floor(course)));
    tile.at = vec2(dot(position, across), dot(position, up));
    tile.gap = is_level ? vec2(0.5 - max(slanted, folded.x), 9.0)
                        : vec2(0.2886751 - abs(along), (0.5 - abs(rise - 0.5)) * tiling.y);
    tile.blur = is_level ? vec2(dot(abs(edge), blur)) : blur;
    tile.lean = vec2(lean_toward(is_level ? vec3(edge, 0.0) : sign(along) * across),
                     lean_toward(sign(rise - 0.5) * up));
    tile.size = (is_level ? 1.0 : 0.6) / max(blur.x, blur.y);
    tile.rise = rise;
    return tile;
}
#else
Tile find_tile(vec3 position, vec3 normal) {
    bool is_level = abs(normal.z) > 0.7;
    vec3 across = is_level ? vec3(1.0, 0.0, 0.0)
                           : vec3(-normal.y, normal.x, 0.0) * inversesqrt(dot(normal.xy, normal.xy) + 1e-6);
    vec3 up = is_level ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    Tile tile;
    tile.at = vec2(dot(position, across), dot(position, up));
    vec2 grid = (tile.at + vec2(tiling.w, is_level ? tiling.w : 0.0)) / tiling.xy;
    grid.x += floor(grid.y) * tiling.z;
    vec2 local = fract(grid) - 0.5;
    vec3 axis = step(0.99, abs(normal)); // tells parallel faces apart
    tile.id = ivec2(floor(grid)) + ivec2(0, 4099 * int(floor(dot(position, axis) + 0.03)));
    tile.gap = (0.5 - abs(local)) * tiling.xy;
    tile.blur = footprint(across, up);
    tile.lean = sign(local) * vec2(lean_toward(across), lean_toward(up));
    tile.size = min(tiling.x / tile.blur.x, tiling.y / tile.blur.y);
    tile.rise = local.y + 0.5;
    return tile;
}
#endif

// How much of a pixel lies within `width` of an edge.
vec2 coverage(Tile tile, float width) {
    vec2 reach = 0.5 * tile.blur;
    return max(min(tile.gap + reach, width) - max(tile.gap - reach, -width), 0.0) / tile.blur;
}

// Each detail fades to its mean before it gets small enough to shimmer.
vec3 albedo_of(vec3 normal) {
    Tile tile = find_tile(place.xyz + frame.pattern_origin.xyz, normal);
    float chance = hash(tile.id) - 0.5;
    float blur = max(tile.blur.x, tile.blur.y);
    float coarse = noise(tile.at * 1.9 + 40.0 * chance * finish.x) * clamp(1.5 - 4.0 * blur, 0.0, 1.0);
    float fine = noise(tile.at * 11.0 + coarse) * clamp(1.5 - 20.0 * blur, 0.0, 1.0);
#ifdef INDOORS
    fine = 0.7 * fine + 0.6 * noise(tile.at * 47.0) * clamp(1.5 - 90.0 * blur, 0.0, 1.0);
#endif

    float hem = 0.68 + 0.1 * fine + 0.1 * coarse;
    float covered = normal.z > 0.5 ? 1.0 : clamp((tile.rise - hem) / tile.blur.y + 0.5, 0.0, 1.0);
    covered = mix(covered, normal.z > 0.5 ? 1.0 : 0.45, clamp(2.0 * tile.blur.y - 0.5, 0.0, 1.0));
    vec3 albedo = mix(colour.rgb, cover.rgb, covered * cover.w * step(-0.5, normal.z));

    float sharpness = clamp(0.4 * tile.size - 0.8, 0.0, 1.0);
    tile.gap -= finish.w * 0.03 * fine; // worn edges
    vec2 joints = coverage(tile, 0.012);
    float joint = min(joints.x + joints.y, 1.0);
    // The bevel rounds off into the face, and is never drawn thinner than a pixel.
    vec2 width = max(tile.blur, 0.055);
    vec2 bevel = clamp(1.0 - tile.gap / width, 0.0, 1.0) * (0.055 / width);
    float shading = 1.0 - finish.x * mix(0.08, joint, sharpness) +
                    finish.y * sharpness * (1.0 - joint) * dot(bevel, 0.85 * tile.lean);
    vec3 tint = 1.0 + finish.z * chance * vec3(2.2, 2.0, 1.6) * clamp(tile.size - 0.7, 0.0, 1.0);
    return albedo * tint * (shading * (1.0 + finish.w * (0.7 * coarse + 0.6 * fine)));
}

void main() {
    vec3 normal = facing.xyz;
    float open = 1.0 - 0.72 * place.w;
    vec3 lamps = vec3(0.0);
#if defined(TORCHLIT) || defined(PAINTED)
    vec4 mapped = texture(mesh_map, (place.xy + 0.06 * normal.xy) * map_placement[0].xy + map_placement[0].zw);
#endif
#ifdef PAINTED
    vec3 albedo = mapped.rgb * mapped.rgb;
#else
    vec3 albedo = albedo_of(normal);
#endif
#ifdef TORCHLIT
    // The map is flat, so height comes from here: occlusion fades up a wall, and torchlight is
    // strongest level with the flame.
    float height = place.z - map_placement[1].x;
    float upright = 1.0 - abs(normal.z);
    float low = clamp(1.0 - 1.5 * height, 0.0, 1.0);
    float crease = max(mapped.a - 0.45, 0.0) * upright;
    open *= 1.0 - 0.8 * facing.w * min(mapped.a * low * low + crease, 0.9);
    float off_flame = height - 0.85;
    lamps = mapped.rgb * mapped.rgb * (frame.sun_colour.w * facing.w / (1.0 + 0.9 * off_flame * off_flame));
#endif
#ifdef INDOORS
    vec3 light = (frame.sky_colour.rgb + lantern_on(place.xyz, normal) + lamps) * open;
#else
    float sunny = max(dot(normal, frame.sun.xyz), 0.0) * sunlight_at(place.xyz, normal);
    vec3 light = skylight_on(normal) * open + (frame.sun_colour.rgb * sunny + lamps) * (0.45 + 0.55 * open);
#endif
    vec3 shade = albedo * (light + colour.w * (0.8 + dot(normal, vec3(0.2, 0.1, 0.2))));
#ifdef INDOORS
    shade = through_mist(shade, place.xyz);
#endif
    pixel = vec4(to_display(tone_map(max(shade, 0.0))), 1.0);
}
