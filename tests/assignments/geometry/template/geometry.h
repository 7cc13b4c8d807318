#pragma once

typedef struct {
    double x, y;
} Point;

typedef struct {
    char name[16];
    int count;
    Point *corners;
} Polygon;

Point midpoint(Point a, Point b);
double area(const Polygon *polygon);
