/* Some versions of AddressSanitizer make extra calls of the function that qsort() compares with,
 * which code that counts or prints would notice. So theirs is used only to report a bad array. */
#include "runner/libc/wrap.h"
#include "runner/sanitizers.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
WRAP(void, qsort,
     (void *list, size_t count, size_t size, int (*compare)(const void *, const void *))) {
    static __typeof__(qsort) *plain;
    if (plain == NULL) {
        *(void **)&plain = dlsym(dlopen(LIBC_SO, RTLD_LAZY), "qsort");
    }
    bool is_sound =
        __asan_region_is_poisoned == NULL || __asan_region_is_poisoned(list, count * size) == NULL;
    (is_sound ? plain : qsort)(list, count, size, compare);
}
