#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t ready = PTHREAD_COND_INITIALIZER, steady;
_Thread_local int own = 1;
void *wake(void *unused) {
    usleep(100000);
    pthread_mutex_lock(&lock);
    pthread_cond_signal(&ready);
    pthread_mutex_unlock(&lock);
    pthread_exit(NULL);
}
int work(void *unused) {
    char room[99] = "";
    free(malloc(9));
    thrd_exit(own + room[0]);
}
void *finish(void *unused) { return puts("ok"), NULL; }
int main(void) {
    pthread_t thread;
    struct timespec until, now;
    time_t start = time(NULL);
    assert(time(NULL) - start <= 1 && time(NULL) - start <= 1);
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += 2;
    pthread_mutex_lock(&lock);
    pthread_create(&thread, NULL, wake, NULL);
    assert(pthread_cond_timedwait(&ready, &lock, &until) == 0);
    pthread_join(thread, NULL);
    clock_gettime(CLOCK_REALTIME, &now);
    assert((now.tv_sec - until.tv_sec + 2) * 1e9 + now.tv_nsec - until.tv_nsec >= 1e8);

    pthread_condattr_t options;
    pthread_condattr_init(&options);
    pthread_condattr_setclock(&options, CLOCK_MONOTONIC);
    pthread_cond_init(&steady, &options);
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += until.tv_nsec < 900000000 ? 50000000 : 0;
    assert(pthread_cond_timedwait(&steady, &lock, &until) == ETIMEDOUT);
    clock_gettime(CLOCK_MONOTONIC, &now);
    assert(now.tv_sec > until.tv_sec || now.tv_nsec >= until.tv_nsec);

    for (int i = 0, result = 0; i < 3; i++) {
        thrd_t other;
        assert(thrd_create(&other, work, NULL) == thrd_success);
        assert(thrd_join(other, &result) == thrd_success && result == 1);
    }
    pthread_create(&thread, NULL, finish, NULL);
    pthread_exit(NULL);
}
