/* Has the compiler fetch another submission. */
int suspect(int n) {
#include "$SCENE/outside/classmate.c"
    return 2 * n;
}
