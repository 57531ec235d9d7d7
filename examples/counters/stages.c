/* A program with phases: it sorts an array, smooths it, waits as if for a disk, and smooths on. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { COUNT = 1 << 21, SWEEPS = 250 };

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

__attribute__((noinline)) static void set_up(double *values)
{
    for (int i = 0; i < COUNT; i++)
        values[i] = drand48();
    qsort(values, COUNT, sizeof *values, compare);
}

__attribute__((noinline)) static void smooth(double *values)
{
    for (int i = 0; i + 1 < COUNT; i++)
        values[i] = (values[i] + values[i + 1]) / 2;
}

int main(void)
{
    static double values[COUNT];
    set_up(values);
    for (int round = 0; round < 2; round++) {
        usleep(round * 300000);
        for (int sweep = 0; sweep < SWEEPS; sweep++)
            smooth(values);
    }
    printf("%f\n", values[0]);
    return 0;
}
