/* The form in which the compiler gives its errors and warnings. */
#pragma once

#include "compile/build_dir.h"

void diagnostics_ask(Argv *argv, const Compiler *compiler);
