/* Both compilers are held to the GNU form, `file:line:column: severity: text`, one message to a
 * line, which source/messages.c reads. Their structured forms would not do: gcc writes its JSON
 * only if it ends well, and copies bytes into it that are not UTF-8; clang 14 has none. */
#include "compile/diagnostics.h"

void diagnostics_ask(Argv *argv, const Compiler *compiler) {
    argv_add(argv, "-fdiagnostics-color=never", "-fmessage-length=0");
    if (compiler->is_clang) {
        /* gcc refuses a no-break space, and a mark must not depend on the compiler. */
        argv_add(argv, "-fno-caret-diagnostics", "-ferror-limit=100", "-Werror=unicode-whitespace");
        return;
    }
    /* An error in a macro belongs to the function that uses it. */
    argv_add(argv, "-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0", "-fmax-errors=100");
    if (compiler->version >= 11) {
        argv_add(argv, "-fdiagnostics-column-unit=byte");
    }
}
