/* Nothing can be built. */
#include <stido.h>
#include "lab.h"

int triple(int n) {
    return 3 * n;
}
