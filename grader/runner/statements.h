/* Keeps the trail of an inspected job (trail.h). */
#pragma once

/* Records what the last statement printed and read. Does nothing in another job. */
void statements_catch_up(void);
