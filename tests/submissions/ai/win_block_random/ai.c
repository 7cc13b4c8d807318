// Counts marks along a table of lines; with nothing to do, plays at random, seeded by the clock.
// Scores: perfect_play=0
#include <stdlib.h>
#include <time.h>
#include "ai.h"

struct point { int x, y; };

const struct point lines[8][3] = {
    {{0,0},{1,0},{2,0}}, {{0,1},{1,1},{2,1}}, {{0,2},{1,2},{2,2}},
    {{0,0},{0,1},{0,2}}, {{1,0},{1,1},{1,2}}, {{2,0},{2,1},{2,2}},
    {{0,0},{1,1},{2,2}}, {{0,2},{1,1},{2,0}},
};

int count(Board b, int line, char mark)
{
    int total = 0;
    for (int k = 0; k < 3; k++)
        if (b[lines[line][k].x][lines[line][k].y] == mark)
            total++;
    return total;
}

bool hasWon(Board b, char p)
{
    for (int line = 0; line < 8; line++)
        if (count(b, line, p) == 3)
            return true;
    return false;
}

char *gap(Board b, char mark)
{
    for (int line = 7; line >= 0; line--)
        for (int k = 0; k < 3; k++) {
            char *square = &b[lines[line][k].x][lines[line][k].y];
            if (*square == ' ' && count(b, line, mark) == 2)
                return square;
        }
    return NULL;
}

Column *nextBoard(Board b, char p)
{
    char *square = gap(b, p);
    if (square == NULL)
        square = gap(b, 'x' + 'o' - p);
    srand(time(NULL));
    while (square == NULL || *square != ' ')
        square = &b[rand() % 3][rand() % 3];
    *square = p;
    return b;
}
