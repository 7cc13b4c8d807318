#include "geometry.h"

Point midpoint(Point a, Point b) {
    (void)b;
    return a;
}

double area(const Polygon *polygon) {
    (void)polygon;
    return 0;
}
