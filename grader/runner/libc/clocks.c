/* The clock that student code sees is made up, so that what it seeds rand() with is the same on
 * every run. Each look moves it on a little, so that a loop that waits for it ends. Sleeping and
 * waiting take real time, and move it on by just what was asked for. A deadline is given on the
 * made-up clock, so it is translated before the C library gets it. */
#include "runner/libc/wrap.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

/* An older C library lacks these, and code that is built there cannot call them. */
#pragma weak cnd_timedwait
#pragma weak mtx_timedlock
#pragma weak pthread_cond_clockwait
#pragma weak sem_clockwait

/* In nanoseconds. */
static const int64_t MICROSECOND = 1000, MILLISECOND = 1000000, SECOND = 1000000000;

/* In seconds. They are far apart, so a deadline shows which clock it was read from. */
enum { CALENDAR_START = 1700000001, MONOTONIC_START = 1000, LONGEST_WAIT = 1000000 };

static _Atomic int64_t elapsed;

static int64_t nanoseconds_after(const struct timespec *time, time_t start) {
    time_t seconds = time->tv_sec > start + LONGEST_WAIT * 1000 ? LONGEST_WAIT * 1000
                     : time->tv_sec < start                     ? -1
                                                                : time->tv_sec - start;
    return seconds * SECOND + time->tv_nsec % SECOND;
}

static struct timespec time_after(int64_t nanoseconds, time_t start) {
    return (struct timespec){start + nanoseconds / SECOND, nanoseconds % SECOND};
}

static struct timespec advance_clock(int64_t step, time_t start) {
    return time_after(atomic_fetch_add(&elapsed, step) + step, start);
}

static struct timespec look_at_clock(time_t start) {
    return advance_clock(10 * MICROSECOND, start);
}

/* Threads that sleep side by side share the time, so it is not added up. */
static void move_clock_to(int64_t moment) {
    int64_t now = elapsed;
    while (now < moment && !atomic_compare_exchange_weak(&elapsed, &now, moment)) {
    }
}

static int sleep_for(struct timespec span, struct timespec *left) {
    int64_t end = elapsed + nanoseconds_after(&span, 0);
    int status = nanosleep(&span, left);
    if (status == 0) {
        move_clock_to(end);
    }
    return status;
}

typedef struct {
    int64_t moment; /* as `elapsed` */
    struct timespec real;
} Deadline;

static Deadline translate_deadline(const struct timespec *given) {
    bool is_calendar = given->tv_sec > CALENDAR_START / 2;
    int64_t moment = nanoseconds_after(given, is_calendar ? CALENDAR_START : MONOTONIC_START);
    int64_t left = moment - elapsed;
    struct timespec now;
    clock_gettime(is_calendar ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
    bool is_valid = given->tv_nsec >= 0 && given->tv_nsec < SECOND;
    return (Deadline){moment, is_valid ? time_after(now.tv_nsec + (left > 0 ? left : 0), now.tv_sec)
                                       : *given};
}

/* `call` waits until `real`, and `timed_out` tells from its `status` whether it had to. */
#define WRAP_WAIT(name, params, call, timed_out)                                                   \
    WRAP(int, name, params) {                                                                      \
        Deadline deadline = translate_deadline(until);                                             \
        const struct timespec *real = &deadline.real;                                              \
        int status = call;                                                                         \
        if (timed_out) {                                                                           \
            move_clock_to(deadline.moment);                                                        \
        }                                                                                          \
        return status;                                                                             \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(time_t, time, (time_t * copy)) {
    time_t now = advance_clock(MILLISECOND, CALENDAR_START).tv_sec;
    return copy != NULL ? (*copy = now) : now;
}

/* A loop that reseeds from time() until it gets a new number need not wait for the next second. */
WRAP(void, srand, (unsigned seed)) {
    move_clock_to((elapsed + SECOND - 1) / SECOND * SECOND);
    srand(seed);
}
WRAP_ALSO(srandom, srand);

WRAP(clock_t, clock, (void)) {
    static clock_t ticks;
    return ticks += 10;
}

WRAP(int, clock_gettime, (clockid_t clock, struct timespec *now)) {
    bool is_calendar = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
    *now = look_at_clock(is_calendar ? CALENDAR_START : MONOTONIC_START);
    return 0;
}

WRAP(int, timespec_get, (struct timespec * now, int base)) {
    *now = look_at_clock(CALENDAR_START);
    return base;
}

WRAP(int, gettimeofday, (struct timeval * now, void *zone)) {
    (void)zone;
    struct timespec exact = look_at_clock(CALENDAR_START);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / MICROSECOND};
    return 0;
}

WRAP(int, nanosleep, (const struct timespec *span, struct timespec *left)) {
    return sleep_for(*span, left);
}
WRAP_ALSO(thrd_sleep, nanosleep);

WRAP(unsigned, sleep, (unsigned seconds)) {
    struct timespec left = {0};
    return sleep_for((struct timespec){seconds, 0}, &left) == 0 ? 0 : (unsigned)left.tv_sec;
}

WRAP(int, usleep, (useconds_t microseconds)) {
    return sleep_for(time_after(microseconds * MICROSECOND, 0), NULL);
}

/* Windows' own. */
WRAP(void, Sleep, (unsigned milliseconds)) {
    sleep_for(time_after(milliseconds * MILLISECOND, 0), NULL);
}

WRAP(int, clock_nanosleep,
     (clockid_t clock, int flags, const struct timespec *time, struct timespec *left)) {
    (void)clock;
    struct timespec span = *time;
    if ((flags & TIMER_ABSTIME) != 0) {
        int64_t ahead = translate_deadline(time).moment - elapsed;
        span = time_after(ahead > 0 ? ahead : 0, 0);
    }
    return sleep_for(span, left) == 0 ? 0 : errno;
}

WRAP_WAIT(pthread_cond_timedwait,
          (pthread_cond_t * condition, pthread_mutex_t *mutex, const struct timespec *until),
          pthread_cond_timedwait(condition, mutex, real), status == ETIMEDOUT)
WRAP_WAIT(pthread_cond_clockwait,
          (pthread_cond_t * condition, pthread_mutex_t *mutex, clockid_t clock,
           const struct timespec *until),
          pthread_cond_clockwait(condition, mutex, clock, real), status == ETIMEDOUT)
WRAP_WAIT(sem_clockwait, (sem_t * semaphore, clockid_t clock, const struct timespec *until),
          sem_clockwait(semaphore, clock, real), status != 0 && errno == ETIMEDOUT)
WRAP_WAIT(pthread_mutex_timedlock, (pthread_mutex_t * mutex, const struct timespec *until),
          pthread_mutex_timedlock(mutex, real), status == ETIMEDOUT)
WRAP_WAIT(pthread_rwlock_timedrdlock, (pthread_rwlock_t * lock, const struct timespec *until),
          pthread_rwlock_timedrdlock(lock, real), status == ETIMEDOUT)
WRAP_WAIT(pthread_rwlock_timedwrlock, (pthread_rwlock_t * lock, const struct timespec *until),
          pthread_rwlock_timedwrlock(lock, real), status == ETIMEDOUT)
WRAP_WAIT(pthread_timedjoin_np, (pthread_t thread, void **result, const struct timespec *until),
          pthread_timedjoin_np(thread, result, real), status == ETIMEDOUT)
WRAP_WAIT(sem_timedwait, (sem_t * semaphore, const struct timespec *until),
          sem_timedwait(semaphore, real), status != 0 && errno == ETIMEDOUT)
WRAP_WAIT(cnd_timedwait, (cnd_t * condition, mtx_t *mutex, const struct timespec *until),
          cnd_timedwait(condition, mutex, real), status == thrd_timedout)
WRAP_WAIT(mtx_timedlock, (mtx_t * mutex, const struct timespec *until), mtx_timedlock(mutex, real),
          status == thrd_timedout)
// NOLINTEND(bugprone-reserved-identifier)
