#pragma once

#include <stdio.h>

/* Provided. */
void pour(FILE *from, FILE *to);

double same(double x);
void keep(int *list, int n);

/* The CRC-32 of the text, plus BASE. */
unsigned long checksum(const char *text);
