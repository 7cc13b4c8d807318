#include "compile/diagnostics.h"

void diagnostics_ask(Argv *argv, const Compiler *compiler) {
    if (compiler->is_clang) {
        argv_add(argv, "-fno-caret-diagnostics");
        return;
    }
    /* An error in a macro belongs to the function that uses it. */
    argv_add(argv, "-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0", "-fmax-errors=20");
    if (compiler->version >= 11) {
        argv_add(argv, "-fdiagnostics-column-unit=byte");
    }
}
