/*
 * One run, as its tables are read into memory. The tables complement each other, and any may be
 * missing, so nothing is stored until profile_write(). The reading's pool owns everything.
 */
#ifndef INGEST_MAQAO_PROFILE_H
#define INGEST_MAQAO_PROFILE_H

#include "ingest/csv/csv.h"
#include "ingest/maqao/loop_ids.h"
#include "ingest/reader.h"
#include "store/write/loops.h"

/* The run, a node, a process or a thread. The names below its own level are NULL. */
typedef struct {
    const char *node, *process, *thread;
    double rank, seconds, weight, samples;
    double *percents; /* indexed like the profile's categories; NULL if no table gave them */
    bool has_parts;
    int64_t id; /* set when it is stored */
} Scope;

typedef struct {
    double percent, seconds, threads, min, mean, max, deviation;
} Times;

/* A function or a loop. */
typedef struct {
    double number; /* MAQAO's id */
    const char *module, *function, *source;
    Times times;
    Times gathered; /* combined from the tables of single threads; `seconds` is a sum */

    const char *category;
    double total_percent, samples;

    const char *level, *unrolling;
    double function_number, parent_number, paths, iterations;
    size_t compiler; /* an id, or 0 */
    LIST(ModelRow) models;

    int64_t id; /* set when it is stored */
} Code;

typedef struct {
    Interner keys;
    LIST(Code *) all; /* indexed by the number in `keys` */
    bool has_table;   /* there is a table for the whole run, even if it has no rows */
    const char *file; /* the first file that they were read from */
} Codes;

typedef struct {
    Scope *thread;
    size_t function;
    double percent, seconds;
} ThreadTime;

typedef struct {
    const char *module, *file;
    size_t compiler;
    double score;
    Strings issues;
} SourceObject;

typedef struct {
    Reading *reading;
    Pool *pool;
    Interner strings, compilers;
    LoopIds loop_ids;

    Strings categories;
    Interner scope_keys;
    LIST(Scope *) scopes; /* indexed by the number in `scope_keys` */
    double wall_seconds;

    Codes functions, loops;
    bool has_parents; /* a table of loops says which are inside others */
    LIST(ThreadTime) thread_times;

    Interner object_keys;
    LIST(SourceObject) objects; /* indexed by the number in `object_keys` */

    Interner setting_keys;
    Strings settings; /* indexed by the number in `setting_keys` */
    Text key;
} Profile;

Profile profile_new(Reading *reading);

/* Returns a copy that lasts as long as the profile, or NULL if the text is NULL. */
const char *profile_keep(Profile *profile, const char *text);

/* These three find an item, or add it with all its figures missing. */
Scope *profile_scope(Profile *profile, const char *node, const char *process, const char *thread);
SourceObject *profile_object(Profile *profile, const char *module, const char *file);
size_t profile_code(Profile *profile, Codes *codes, const char *module, double number,
                    const char *name);

/* These three only look an item up, and return NULL or NOT_FOUND if it is not there. */
Scope *profile_find_scope(Profile *profile, const char *node, const char *process,
                          const char *thread);
size_t profile_find_object(Profile *profile, const char *module, const char *file);
size_t profile_find_code(Profile *profile, const Codes *codes, const char *module, double number,
                         const char *name);

/* Returns the id of a compiler's command line, adding it if it is new, or 0 if it is blank. */
size_t profile_compiler(Profile *profile, const char *command);

/* The settings that MAQAO recorded, by key. The first value that is not empty or "N/A" is kept. */
void profile_set(Profile *profile, const char *key, const char *value);
const char *profile_setting(const Profile *profile, const char *key);
double profile_number(const Profile *profile, const char *key);

/*
 * Derives the figures that the tables imply, and stores everything. Fails if the tables' shares are
 * impossible.
 */
bool profile_write(Profile *profile);

#endif
