// One triangle over the whole screen, or a rectangle on the table that the model stands on. Both
// lie at the far plane, behind everything.

#ifdef TABLE
uniform vec4 placement[2]; // two opposite corners
out vec3 position;
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
#ifdef TABLE
    position = vec3(mix(placement[0].xy, placement[1].xy, corner), placement[0].z);
    gl_Position = (frame.to_clip * vec4(position, 1.0)).xyww;
#else
    gl_Position = vec4(4.0 * corner - 1.0, 1.0, 1.0);
#endif
}
