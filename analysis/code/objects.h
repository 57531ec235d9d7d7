/* How the sampled code was compiled, and the libraries that it loaded. */
#ifndef ANALYSIS_CODE_OBJECTS_H
#define ANALYSIS_CODE_OBJECTS_H

#include "analysis/code/function.h"
#include "analysis/table.h"

/* What was compiled as one: a source file, or a module whose files are not known. */
typedef struct {
    int64_t id;
    const char *module, *file;
    const char *compiler; /* with its flags; NULL if the executable does not record them */
    double score;         /* the mark for the flags, 0 to 100 */
    double percent;       /* of the run, in its functions; missing if none is known to be its */
    Strings issues;       /* in words; without a compiler they are only guesses */
} Object;

typedef struct {
    const Source *source;
    LIST(Object) all;    /* by falling time */
    Interner functions;  /* their ids */
    LIST(size_t) places; /* by function: that of its object in `all` */
} Objects;

/* The objects of the first source that has any, or NULL. The run owns them. */
const Objects *objects_of(Run *run);

/* The object that a function of the same source was compiled in, or NULL. */
const Object *object_of_function(const Objects *objects, const Function *function);

/* The mean of their scores, weighted by their time; MISSING if none has both. */
double objects_score(Run *run, const Source *source);

/* Whether hpcbrief tried to read the source's executables. */
bool has_inspected_code(Run *run, const Source *source);

/* clang-format off */
#define OBJECT_FIGURE_COLUMNS \
    {"self_percent", "Coverage", UNIT_PERCENT, "The share of the profile in its functions.", \
     FOLD_SUM}, \
    {"score", "Score", UNIT_PERCENT, "The share of the checks on compiler flags that it passes.", \
     .good = 75, .bad = 50}
/* clang-format on */

extern const TableSpec objects_table, binaries_table, libraries_table;

#endif
