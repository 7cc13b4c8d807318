#include <assert.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
jmp_buf back;
volatile sig_atomic_t count;
void on_signal(int number) { count++; }
void leave(void) { char room[99] = ""; longjmp(back, 1 + room[0]); }
void first(void) { printf("o"); }
__attribute__((destructor)) void last(void) { puts("k"); }
int main(void) {
    signal(SIGINT, on_signal);
    signal(SIGALRM, on_signal);
    assert(raise(SIGINT) == 0 && kill(getpid(), SIGINT) == 0);
    ualarm(1000, 1000);
    while (count < 3) {
        pause();
    }
    alarm(0);
    if (setjmp(back) == 0) {
        leave();
    }
    fflush(stdin);
    assert(getchar() == '3' && getenv("PATH") != NULL && setenv("A", "b", 1) == 0);
    atexit(first);
}
