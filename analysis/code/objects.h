/* How the sampled code was compiled, and the libraries that it loaded. */
#ifndef ANALYSIS_CODE_OBJECTS_H
#define ANALYSIS_CODE_OBJECTS_H

#include "analysis/code/function.h"
#include "analysis/code/functions.h"
#include "analysis/table.h"

/*
 * An object is a unit of compilation: a source file, or a whole module if its files are not known.
 */
typedef struct {
    int64_t id;
    const char *module, *file;

    /* The compiler's command with its flags; NULL if the executable does not record them. */
    const char *compiler;

    double score; /* the score of the flags, from 0 to 100 */

    /*
     * The share of the samples in its functions. It is MISSING if no function is known to belong to
     * it.
     */
    double percent;

    /* The faults of the flags, in words. Without `compiler`, they are only guesses. */
    Strings issues;
} Object;

typedef struct {
    const Source *source;
    LIST(Object) all;    /* by falling time */
    Interner functions;  /* the ids of the functions that belong to an object */
    LIST(size_t) places; /* for each of those functions, the index of its object in `all` */
} Objects;

/* Returns the objects of the first source that has any, or NULL. The run owns them. */
const Objects *objects_of(Run *run);

/* Returns the object that a function of the same source was compiled in, or NULL. */
const Object *object_of_function(const Objects *objects, const Function *function);

/*
 * Returns the mean of the objects' scores, weighted by their time, or MISSING if no object has
 * both.
 */
double objects_score(Run *run, const Source *source);

/* Tells whether hpcbrief tried to read the source's executables. */
bool has_inspected_code(Run *run, const Source *source);

/* clang-format off */
#define OBJECT_FIGURE_COLUMNS \
    {"self_percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, \
     FOLD_SUM}, \
    {"score", "Score", UNIT_PERCENT, "The share of the checks on compiler flags that it passes.", \
     .good = 75, .bad = 50}
/* clang-format on */

extern const TableSpec objects_table, binaries_table, libraries_table;

#endif
