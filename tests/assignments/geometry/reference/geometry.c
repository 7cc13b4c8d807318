#include "geometry.h"

#include <math.h>

Point midpoint(Point a, Point b) {
    return (Point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

double area(const Polygon *polygon) {
    double twice = 0;
    for (int i = 0; i < polygon->count; i++) {
        Point a = polygon->corners[i];
        Point b = polygon->corners[(i + 1) % polygon->count];
        twice += a.x * b.y - b.x * a.y;
    }
    return fabs(twice) / 2;
}
