/* The sanitizers' interface. The runner is also linked without them, and these are then NULL. */
#pragma once

#include <stddef.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define OPTIONAL __attribute__((weak, visibility("default")))
OPTIONAL void __sanitizer_set_report_fd(void *file);
OPTIONAL int __sanitizer_get_ownership(const volatile void *address);
OPTIONAL void *__asan_region_is_poisoned(void *address, size_t size);
OPTIONAL void __asan_poison_memory_region(const volatile void *address, size_t size);
OPTIONAL void __asan_unpoison_memory_region(const volatile void *address, size_t size);
OPTIONAL void __ubsan_handle_vla_bound_not_positive_abort(void *place, uintptr_t length);
OPTIONAL const char *__asan_locate_address(void *address, char *name, size_t name_size,
                                           void **start, size_t *size);
OPTIONAL void __asan_set_error_report_callback(void (*callback)(const char *report));
OPTIONAL const char *__asan_get_report_description(void);
OPTIONAL void *__asan_get_report_address(void);
OPTIONAL size_t __asan_get_report_access_size(void);
OPTIONAL int __asan_get_report_access_type(void);
OPTIONAL void __ubsan_get_current_report_data(const char **kind, const char **message,
                                              const char **file, unsigned *line, unsigned *column,
                                              char **address);
// NOLINTEND(bugprone-reserved-identifier)
