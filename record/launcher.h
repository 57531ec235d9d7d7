/* Finds the programs in the command line of mpirun, mpiexec or srun, so that each is recorded. */
#ifndef RECORD_LAUNCHER_H
#define RECORD_LAUNCHER_H

#include "base/list.h"

typedef struct {
    const char *launcher;  /* its name; NULL if the command is not a launcher */
    const char *obstacle;  /* the word that made it unclear where the program is; or NULL */
    LIST(size_t) programs; /* their indexes among the words; colons may separate several */
} LaunchLine;

/*
 * Skips wrappers such as `timeout 60`, starting at the index `first`. Returns the index of the
 * program that they run, or `first` if no program follows them.
 */
size_t skip_wrappers(Strings words, size_t first);

/* Parses a command line. The launcher may come after wrappers. */
LaunchLine launch_line_parse(Pool *pool, Strings words);

/* Returns the words with `prefix` inserted before each program. */
Strings launch_line_wrap(Pool *pool, Strings words, const LaunchLine *line, Strings prefix);

#endif
