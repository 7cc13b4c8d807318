#pragma once

void map(int *values, int count, int (*change)(int));
int count_if(const int *values, int count, int (*test)(int));
