#pragma once

/* Each returns n. */
int warns(int n);
int leaks(int n);
int overruns(int n);
