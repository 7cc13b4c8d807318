#include "value/type.h"

#include <errno.h>

#define NAMED(name)                                                                                \
    { #name, name }

static const Enumerator ERRORS[] = {
    NAMED(EPERM),    NAMED(ENOENT),      NAMED(ESRCH),      NAMED(EINTR),       NAMED(EIO),
    NAMED(ENXIO),    NAMED(E2BIG),       NAMED(ENOEXEC),    NAMED(EBADF),       NAMED(ECHILD),
    NAMED(EAGAIN),   NAMED(EWOULDBLOCK), NAMED(ENOMEM),     NAMED(EACCES),      NAMED(EFAULT),
    NAMED(EBUSY),    NAMED(EEXIST),      NAMED(EXDEV),      NAMED(ENODEV),      NAMED(ENOTDIR),
    NAMED(EISDIR),   NAMED(EINVAL),      NAMED(ENFILE),     NAMED(EMFILE),      NAMED(ENOTTY),
    NAMED(EFBIG),    NAMED(ENOSPC),      NAMED(ESPIPE),     NAMED(EROFS),       NAMED(EMLINK),
    NAMED(EPIPE),    NAMED(EDOM),        NAMED(ERANGE),     NAMED(EDEADLK),     NAMED(ENAMETOOLONG),
    NAMED(ENOLCK),   NAMED(ENOSYS),      NAMED(ENOTEMPTY),  NAMED(ELOOP),       NAMED(ENOMSG),
    NAMED(EIDRM),    NAMED(ENOSTR),      NAMED(ENODATA),    NAMED(ETIME),       NAMED(ENOSR),
    NAMED(ENOLINK),  NAMED(EPROTO),      NAMED(EBADMSG),    NAMED(EOVERFLOW),   NAMED(EILSEQ),
    NAMED(EMSGSIZE), NAMED(ENOTSUP),     NAMED(EOPNOTSUPP), NAMED(ENOBUFS),     NAMED(EISCONN),
    NAMED(ENOTCONN), NAMED(ETIMEDOUT),   NAMED(EALREADY),   NAMED(EINPROGRESS), NAMED(ECANCELED),
};

const Type ERRNO_TYPE = {TYPE_ENUM,
                         "errno",
                         sizeof(int),
                         .is_signed = true,
                         .enumerators = ERRORS,
                         .enumerator_count = sizeof ERRORS / sizeof *ERRORS};
