/* The seccomp filters, which decide which system calls confined code can make. A filter is an array
 * of `struct sock_filter`. The sandbox owns it, and it is empty if there is no seccomp. */
#pragma once

#include "sandbox/types.h"

/* A placeholder in a filter, which the process that loads it replaces with its own id. */
enum { FILTER_OWN_PID = 0x7ffffff1 };

bool filter_is_available(void);

/* The filter that every confined process loads. */
Bytes filter_base(Sandbox *sandbox);

/* The second filter, for every confined process but a server itself. It refuses signals to other
 * processes, and kills with SIGSYS on an attempt to start one. With `may_fork` it allows starting
 * processes, and also signalling them if another protection keeps signals within the sandbox. */
Bytes sandbox_child_filter(Sandbox *sandbox, bool may_fork);

/* The only filter of an isolated function. It can use memory, and write to standard output. */
Bytes filter_isolated(Sandbox *sandbox);

/* Confines the calling process. It allocates nothing, so it is safe after vfork. */
bool filter_load(Bytes filter);
