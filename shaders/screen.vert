// One triangle over the whole screen, or a rectangle on the table that the model stands on. Both
// lie at the far plane, behind everything.

uniform vec4 placement[2]; // two opposite corners of the rectangle

flat out vec2 screen_scale, tile_start;
flat out vec4 bottom, top;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
#ifdef TABLE
    vec3 position = vec3(mix(placement[0].xy, placement[1].xy, corner), placement[0].z);
    gl_Position = (frame.to_clip * vec4(position, 1.0)).xyww;
    pass_on_shadow(position, vec3(0.0, 0.0, 1.0));
#else
    gl_Position = vec4(4.0 * corner - 1.0, 1.0, 1.0);
#endif
    bottom = frame.backdrop_bottom;
    top = frame.backdrop_top;
    screen_scale = frame.screen.xy;
    tile_start = frame.depth_range.zw;
}
