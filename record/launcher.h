/* Finds the programs in the command line of mpirun, mpiexec or srun, so that each is recorded. */
#ifndef RECORD_LAUNCHER_H
#define RECORD_LAUNCHER_H

#include "base/list.h"

typedef struct {
    const char *launcher;  /* its name; NULL if the command is none */
    const char *obstacle;  /* the word that leaves the program in doubt; NULL if none does */
    LIST(size_t) programs; /* their places among the words. There may be several, after colons. */
} LaunchLine;

/* The place of the program that the word at `first` runs, after wrappers such as `timeout 60`. */
size_t skip_wrappers(Strings words, size_t first);

/* The launcher may stand behind wrappers. */
LaunchLine launch_line_parse(Pool *pool, Strings words);

/* The words with `prefix` before each program. */
Strings launch_line_wrap(Pool *pool, Strings words, const LaunchLine *line, Strings prefix);

#endif
