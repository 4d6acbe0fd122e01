flat in vec4 facing;
flat in vec4 colour;

out vec4 pixel;

void main() {
#ifdef WIREFRAME
    pixel = vec4(0.06, 0.07, 0.09, 1.0);
#elif defined(LINES)
    pixel = vec4(to_display(colour.rgb), 1.0);
#else
    pixel = vec4(to_display(colour.rgb * (0.7 + 0.3 * max(facing.z, facing.y))), 1.0);
#endif
}
