#pragma once

typedef struct {
    int calls, sum;
} Tally;
