/*
 * One run, as its tables are read into memory. They complement each other and may come in part, so
 * nothing is stored until profile_write(). Everything lives in the reading's pool.
 */
#ifndef INGEST_MAQAO_PROFILE_H
#define INGEST_MAQAO_PROFILE_H

#include "ingest/csv/csv.h"
#include "ingest/maqao/loop_ids.h"
#include "ingest/reader.h"
#include "store/write/loops.h"

/* The run, a node, a process or a thread. What it does not belong to is NULL. */
typedef struct {
    const char *node, *process, *thread;
    double rank, seconds, weight, samples;
    double *percents; /* by the profile's categories; NULL if no table gave them */
    bool has_parts;
    int64_t id; /* once stored */
} Site;

typedef struct {
    double percent, seconds, threads, min, mean, max, deviation;
} Times;

/* A function or a loop. */
typedef struct {
    double number; /* MAQAO's id */
    const char *module, *function, *source;
    Times times;
    Times gathered; /* from the tables of single threads; `seconds` is their sum */

    const char *category;
    double total_percent, samples;

    const char *level, *unrolling;
    double function_number, parent_number, paths, iterations;
    size_t compiler; /* an id, or 0 */
    LIST(ModelRow) models;

    int64_t id; /* once stored */
} Code;

typedef struct {
    Interner keys;
    LIST(Code *) all; /* by key */
    bool has_table;   /* one for the whole run, even if it has no rows */
    const char *file; /* the first that they came from */
} Codes;

typedef struct {
    Site *thread;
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
    Interner site_keys;
    LIST(Site *) sites; /* by key */
    double wall_seconds;

    Codes functions, loops;
    bool has_parents; /* a table of loops says which are inside others */
    LIST(ThreadTime) thread_times;

    Interner object_keys;
    LIST(SourceObject) objects; /* by key */

    Interner setting_keys;
    Strings settings; /* by key */
    Text key;
} Profile;

Profile profile_new(Reading *reading);

/* A copy that lasts as long as the profile; NULL for NULL. */
const char *profile_keep(Profile *profile, const char *text);

/* These three add what is new, with all its figures missing. */
Site *profile_site(Profile *profile, const char *node, const char *process, const char *thread);
SourceObject *profile_object(Profile *profile, const char *module, const char *file);
size_t profile_code(Profile *profile, Codes *codes, const char *module, double number,
                    const char *name);

/* These three add nothing: they give NULL or NOT_FOUND instead. */
Site *profile_find_site(Profile *profile, const char *node, const char *process,
                        const char *thread);
size_t profile_find_object(Profile *profile, const char *module, const char *file);
size_t profile_find_code(Profile *profile, const Codes *codes, const char *module, double number,
                         const char *name);

/* The id of a compiler's command; 0 if it is blank. */
size_t profile_compiler(Profile *profile, const char *command);

/* What MAQAO recorded under a key. The first value that says anything is kept. */
void profile_set(Profile *profile, const char *key, const char *value);
const char *profile_setting(const Profile *profile, const char *key);
double profile_number(const Profile *profile, const char *key);

#define ID_OR_NULL(id) NUMBER((id) ? (double)(id) : MISSING)

/* Works out what the tables imply, and stores it all. Fails if their shares cannot be true. */
bool profile_write(Profile *profile);

#endif
