/* Whole texts compared with files that hold what they should be. */
#pragma once

/* With UPDATE_GOLDEN set in the environment it writes the file instead: read the diff then. */
#define assert_golden(path, text) assert_golden_at(path, text, __FILE__, __LINE__)
void assert_golden_at(const char *path, const char *text, const char *file, int line);
