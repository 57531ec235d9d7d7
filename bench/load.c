/* A job for bench/cases/record.py: load work|switch STEPS. A step of work takes about 1 ms. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile double sink;

static double descend(unsigned path, int depth);

/* Four callers at each of twelve levels make stacks that are deep, and hard to pack. */
#define CALLER(name)                                                       \
    __attribute__((noinline)) static double name(unsigned path, int depth) \
    {                                                                      \
        return descend(path / 4, depth - 1) + (double)sizeof #name;        \
    }

CALLER(mix)
CALLER(sweep)
CALLER(assemble)
CALLER(interpolate)

static double descend(unsigned path, int depth)
{
    static double (*const callers[])(unsigned, int) = {mix, sweep, assemble, interpolate};
    if (depth > 0)
        return callers[path % 4](path, depth);
    double x = sink;
    for (int i = 0; i < 5000; i++)
        x = 0.999 * x + 0.001;
    return x;
}

/* Two processes hand a byte to and fro, and each sleeps a hundred times a step. */
static int switch_often(long steps)
{
    int there[2], back[2];
    char byte = 0;
    if (pipe(there) || pipe(back))
        return 1;
    int is_child = fork() == 0;
    for (long i = 0; i < 100 * steps; i++)
        if (write(is_child ? back[1] : there[1], &byte, 1) != 1 ||
            read(is_child ? there[0] : back[0], &byte, 1) != 1)
            return 1;
    return 0;
}

int main(int count, char **words)
{
    long steps = count > 2 ? strtol(words[2], NULL, 10) : 0;
    if (steps && !strcmp(words[1], "switch"))
        return switch_often(steps);
    for (unsigned i = 0; i < 100 * steps; i++)
        sink = descend(i * 2654435761U >> 8, 12);
    return 0;
}
