#pragma once

/* Defined in one submitted file and used in the other. */
int complain(const char *text);
