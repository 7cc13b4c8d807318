/* Waits for jobs and forks a child for each. See protocol.h. */
#include "runner/child.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static bool receive_job(int files[JOB_FILES]) {
    char byte = 0;
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(JOB_FILES * sizeof(int))];
    } control = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (recvmsg(CHANNEL, &message, 0) != 1 ||
        control.header.cmsg_len != CMSG_LEN(JOB_FILES * sizeof(int))) {
        return false;
    }
    memcpy(files, CMSG_DATA(&control.header), JOB_FILES * sizeof(int));
    return true;
}

/* Leaves the child a zombie, so that its id is not reused while cgrade may still signal it. */
static bool report_end(pid_t child) {
    siginfo_t end = {0};
    while (waitid(P_PID, (id_t)child, &end, WEXITED | WNOWAIT) != 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    bool exited = end.si_code == CLD_EXITED;
    JobNotice notice = {NOTICE_ENDED, child, exited ? 0 : end.si_status,
                        exited ? end.si_status : 0};
    return write(CHANNEL, &notice, sizeof notice) == sizeof notice;
}

int main(void) {
    if (prctl(PR_SET_DUMPABLE, 0) != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) {
        _exit(1);
    }
    /* Whatever a child inherits, it need not do again. */
    child_prepare();
    int files[JOB_FILES];
    while (receive_job(files)) {
        waitpid(-1, NULL, WNOHANG);
        pid_t child = fork();
        if (child == 0) {
            child_run(files);
        }
        for (size_t i = 0; i < JOB_FILES; i++) {
            close(files[i]);
        }
        if (child < 0 || !report_end(child)) {
            _exit(1);
        }
    }
    _exit(0);
}
