/* One failure or diagnostic of the text report. */
#pragma once

#include "report/screen.h"

void screen_failure(const Screen *screen, const Failure *failure);
void screen_diagnostic(const Screen *screen, const Diagnostic *diagnostic);
