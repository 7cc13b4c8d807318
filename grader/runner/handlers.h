/* Turns signals and the sanitizers' findings into faults. The sanitizers are asked through their
 * hooks, so there is no report to parse and no time spent naming source lines. */
#pragma once

void handlers_install(void);

/* A sanitizer prints its report before its hook runs. That must not pass for a student's output. */
void handlers_silence_reports(void);
