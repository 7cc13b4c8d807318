/* Goes before a student's source that has insertions. The functions are the runner's. It must
 * compile in every dialect of C, and include no header, since the source may define macros first.
 */
#ifndef __cgrade_unset

/* `kind` is a MemoryKind of runner/protocol.h. */
void *__cgrade_fill(unsigned number, void *address, __SIZE_TYPE__ size, int kind);
void __cgrade_no_status(void);
int __cgrade_ran(unsigned statement, int may_print);
int __cgrade_scanf(unsigned statement, const char *format, ...);
int __cgrade_fscanf(unsigned statement, void *file, const char *format, ...);
extern unsigned __cgrade_edit;
int __cgrade_round(void);
int __cgrade_enter(int timer);
void __cgrade_leave(const int *timer);

/* clang-format off */
#define __cgrade_unset(number, ...)                                                                \
    __extension__ __cgrade_fill(number, (void *)&(__VA_ARGS__), sizeof(__VA_ARGS__),               \
        _Generic(&(__VA_ARGS__), _Bool *: 1, char *: (char)-1 < 0 ? 2 : 3,                         \
                 __signed__ char *: 2, short *: 2, int *: 2, long *: 2, long long *: 2,            \
                 unsigned char *: 3, unsigned short *: 3, unsigned *: 3, unsigned long *: 3,       \
                 unsigned long long *: 3, float *: 4, double *: 4, long double *: 4, default: 0))
/* clang-format on */

#define __cgrade_result(number, ...) (*(__VA_ARGS__ *)__cgrade_unset(number, (__VA_ARGS__){0}))

#define __cgrade_timer(timer)                                                                      \
    int __cgrade_timing __attribute__((__cleanup__(__cgrade_leave))) = __cgrade_enter(timer)

/* Stands before a loop, and runs it once. */
#define __cgrade_timed(timer)                                                                      \
    for (__cgrade_timer(timer), __cgrade_once = 1; __cgrade_once; __cgrade_once = 0)

/* The address of such a variable could not be taken. */
#define register

#endif
