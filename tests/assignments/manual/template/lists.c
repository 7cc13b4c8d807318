#include "lists.h"

int main(void) {
    return 0;
}
