/*
 * Four faults of a program on one node, each with its remedy.
 *
 *     cc -O2 -g -fopenmp -fno-omit-frame-pointer -o node node.c
 *     ./node threads|serial|allocation|output [mended]
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OWN_FRAME __attribute__((noinline))

static double relax(double x, long steps)
{
    for (long i = 0; i < steps; i++)
        x = 0.999 * x + 0.001;
    return x;
}

/* Later rows are longer, so equal blocks of rows are unequal work. */
OWN_FRAME static double threads(bool mended)
{
    enum { ROWS = 4000 };
    double sum = 0;
#pragma omp parallel reduction(+ : sum)
    if (mended) {
#pragma omp for schedule(dynamic, 16)
        for (long row = 0; row < ROWS; row++)
            sum += relax((double)row, row * row / 12);
    } else {
#pragma omp for schedule(static)
        for (long row = 0; row < ROWS; row++)
            sum += relax((double)row, row * row / 12);
    }
    return sum;
}

OWN_FRAME static double build_mesh(bool in_parallel)
{
    double sum = 0;
#pragma omp parallel for reduction(+ : sum) if (in_parallel)
    for (long cell = 0; cell < 1000; cell++)
        sum += relax((double)cell, 1000000);
    return sum;
}

/* The solver is parallel, and the set-up is not. */
OWN_FRAME static double serial(bool mended)
{
    double sum = build_mesh(mended);
#pragma omp parallel for reduction(+ : sum)
    for (long cell = 0; cell < 1000; cell++)
        sum += relax((double)cell, 1000000);
    return sum;
}

OWN_FRAME static double use(double *scratch, long step)
{
    scratch[0] = relax((double)step, 12);
    return scratch[0];
}

/* Each step gets scratch space of its own. */
OWN_FRAME static double allocation(bool mended)
{
    double sum = 0, *kept = malloc(4096);
    for (long step = 0; kept && step < 100000000; step++) {
        double *scratch = mended ? kept : malloc(4096);
        sum += scratch ? use(scratch, step) : 0;
        if (!mended)
            free(scratch);
    }
    free(kept);
    return sum;
}

/* Each value is written as text. */
OWN_FRAME static double output(bool mended)
{
    FILE *file = tmpfile();
    double sum = 0;
    for (long step = 0; file && step < 5000000; step++) {
        double value = relax((double)step, 200);
        if (mended)
            fwrite(&value, sizeof value, 1, file);
        else
            fprintf(file, "%.17g\n", value);
        sum += value;
    }
    return sum;
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        double (*run)(bool mended);
    } faults[] = {
        {"threads", threads}, {"serial", serial}, {"allocation", allocation}, {"output", output}};
    for (size_t i = 0; count > 1 && i < sizeof faults / sizeof *faults; i++) {
        if (strcmp(words[1], faults[i].name) == 0) {
            printf("%g\n", faults[i].run(count > 2));
            return 0;
        }
    }
    fputs("usage: node threads|serial|allocation|output [mended]\n", stderr);
    return 2;
}
