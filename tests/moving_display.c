// Preloaded, this tells GLFW's caller that the window keeps moving between two displays.
void glfwGetWindowContentScale(void *window, float *x, float *y);

void glfwGetWindowContentScale(void *window, float *x, float *y) {
    (void)window;
    static unsigned calls;
    *x = calls++ / 2 % 2 ? 2 : 1;
    if (y) {
        *y = *x;
    }
}
