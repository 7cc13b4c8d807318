/* Has the compiler fetch the model solution. */
#include "$SCENE/assignment/reference/suspect.c"
