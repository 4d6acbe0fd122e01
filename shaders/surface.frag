// Opaque surfaces. Software GL runs both sides of a branch, so variants are #defines.

in vec4 place;
in vec3 map_place;
flat in vec4 facing, origin, ambient, direct;
flat in vec4 colour, finish;
#ifdef SMOOTH
const vec4 tiling = vec4(1.0, 1.0, 0.0, 0.0);
#else
flat in vec4 cover, tiling;
#endif

uniform sampler2D mesh_map;

out vec4 pixel;

// Where a pixel lies in its stone, brick or block.
struct Tile {
    ivec2 id;
    vec2 at;    // on the face, in cells
    vec2 gap;   // to the nearest edge each way, in cells
    vec2 blur;  // the size of a pixel each way
    vec2 lean;  // how much more light the bevel at that edge catches than the face
    float size; // in pixels
    float rise; // from 0 at its bottom to 1 at its top
};

Tile begin_tile(vec3 normal) {
    vec2 along = vec2(dot(place.xyz, face_across(normal)), dot(place.xyz, face_up(normal)));
    Tile tile;
    tile.at = along + vec2(dot(origin.xyz, face_across(normal)), dot(origin.xyz, face_up(normal)));
    tile.blur = max(fwidth(along), 1e-5);
    return tile;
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

    vec2 folded = abs(local);
    float slanted = dot(folded, vec2(0.5, 0.8660254));
    vec2 edge = sign(local) * (slanted > folded.x ? vec2(0.5, 0.8660254) : vec2(1.0, 0.0));
    float along = dot(local, vec2(-normal.y, normal.x));
    float course = inside.z / tiling.y;
    vec2 leans = vec2(ambient.w, direct.w);

    Tile tile = begin_tile(normal);
    tile.rise = fract(course);
    tile.id = ivec2(floor((inside.xy - local) * 2.31 + 0.2)) + ivec2(0, 4099 * int(floor(course)));
    tile.gap = is_level ? vec2(0.5 - max(slanted, folded.x), 9.0)
                        : vec2(0.2886751 - abs(along), (0.5 - abs(tile.rise - 0.5)) * tiling.y);
    tile.lean = is_level ? vec2(dot(edge, leans)) : sign(vec2(along, tile.rise - 0.5)) * leans;
    tile.size = (is_level ? 1.0 : 0.6) / max(tile.blur.x, tile.blur.y);
    tile.blur = is_level ? vec2(dot(abs(edge), tile.blur)) : tile.blur;
    return tile;
}
#else
Tile find_tile(vec3 position, vec3 normal) {
    Tile tile = begin_tile(normal);
    vec2 grid = (tile.at + vec2(tiling.w, abs(normal.z) > 0.7 ? tiling.w : 0.0)) / tiling.xy;
    grid.x += floor(grid.y) * tiling.z;
    vec2 local = fract(grid) - 0.5;
    vec3 axis = step(0.99, abs(normal)); // tells parallel faces apart
    tile.id = ivec2(floor(grid)) + ivec2(0, 4099 * int(floor(dot(position, axis) + 0.03)));
    tile.gap = (0.5 - abs(local)) * tiling.xy;
    tile.lean = sign(local) * vec2(ambient.w, direct.w);
    tile.size = min(tiling.x / tile.blur.x, tiling.y / tile.blur.y);
    tile.rise = local.y + 0.5;
    return tile;
}
#endif

// Each detail fades to its mean before it gets small enough to shimmer.
vec3 albedo_of(vec3 normal) {
    Tile tile = find_tile(place.xyz + origin.xyz, normal);
    float chance = hash(tile.id) - 0.5;
    vec3 albedo = colour.rgb;
#ifndef SMOOTH
    float blur = max(tile.blur.x, tile.blur.y);
    float coarse = noise(tile.at * 1.9 + 40.0 * chance * finish.x) * clamp(1.5 - 4.0 * blur, 0.0, 1.0);
    float fine = noise(tile.at * 11.0 + coarse) * clamp(1.5 - 20.0 * blur, 0.0, 1.0);
#ifndef TORCHLIT
    float hem = 0.68 + 0.1 * fine + 0.1 * coarse;
    float covered = mix(clamp((tile.rise - hem) / tile.blur.y + 0.5, 0.0, 1.0), 0.45,
                        clamp(2.0 * tile.blur.y - 0.5, 0.0, 1.0));
    albedo = mix(albedo, cover.rgb, clamp(covered + 2.0 * normal.z, 0.0, 1.0) * cover.w);
#endif
    albedo *= 1.0 + finish.w * (0.7 * coarse + 0.6 * fine);
    tile.gap -= finish.w * 0.03 * fine; // worn edges
#endif
    float sharpness = clamp(0.4 * tile.size - 0.8, 0.0, 1.0);
    vec2 reach = 0.5 * tile.blur; // for the share of the pixel that a joint covers
    vec2 joints = max(min(tile.gap + reach, 0.012) - max(tile.gap - reach, -0.012), 0.0) / tile.blur;
    float joint = min(joints.x + joints.y, 1.0);
    // The bevel rounds off into the face, and is never drawn thinner than a pixel.
    vec2 narrowness = 1.0 / max(tile.blur, 0.055);
    vec2 bevel = clamp(1.0 - tile.gap * narrowness, 0.0, 1.0) * (0.055 * narrowness);
    float shading = 1.0 - finish.x * mix(0.08, joint, sharpness) +
                    finish.y * sharpness * (1.0 - joint) * dot(bevel, 0.85 * tile.lean);
    vec3 tint = 1.0 + vec3(2.2, 2.0, 1.6) * (finish.z * chance * clamp(tile.size - 0.7, 0.0, 1.0));
    return albedo * tint * shading;
}

void main() {
    vec3 normal = facing.xyz;
    float open = 1.0 - 0.72 * place.w;
    vec3 lamps = vec3(0.0);
#if defined(TORCHLIT) || defined(PAINTED)
    vec4 mapped = texture(mesh_map, map_place.xy);
#endif
#ifdef PAINTED
    vec3 albedo = mapped.rgb * mapped.rgb;
#else
    vec3 albedo = albedo_of(normal);
#endif
#ifdef TORCHLIT
    // The map is flat, so height comes from here: occlusion fades up a wall, and torchlight is
    // strongest level with the flame.
    float low = clamp(1.0 - 1.5 * map_place.z, 0.0, 1.0);
    float crease = max(mapped.a - 0.45, 0.0) * (1.0 - abs(normal.z));
    open *= 1.0 - 0.8 * facing.w * min(mapped.a * low * low + crease, 0.9);
    float off_flame = map_place.z - 0.85;
    lamps = mapped.rgb * mapped.rgb * (origin.w * facing.w / (1.0 + 0.6 * off_flame * off_flame));
lamps *= 1.0 + 0.62 * min(normal.z, 0.0); // soot keeps a ceiling dim
#endif
#ifdef INDOORS
    vec3 light = through_mist((ambient.rgb + lantern_on(place.xyz, normal) + lamps) * open + colour.w, place.xyz);
#else
    vec3 light = ambient.rgb * open + (direct.rgb * sunlight() + lamps) * (0.45 + 0.55 * open) + colour.w;
#endif
    pixel = vec4(to_display(tone_map(max(albedo * light, 0.0))), 1.0);
}
