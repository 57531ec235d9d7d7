/* The keys of the table `measure`. store/measures.def lists them and says what each means. */
#ifndef STORE_MEASURE_H
#define STORE_MEASURE_H

typedef enum {
#define FIGURE(constant, name) constant,
#define FLAG(constant, name) constant,
#include "store/measures.def"
#undef FIGURE
#undef FLAG
    MEASURE_COUNT
} Measure;

/* Returns the key under which the measure is stored. */
const char *measure_name(Measure measure);

/* The measure that is stored under that key, or MEASURE_COUNT if there is none. */
Measure measure_named(const char *name);

/*
 * An SQL expression for a measure of the source ?1, such as MEASURE_SQL("samples"). The compiler
 * cannot check a key inside SQL, so tests/cli/keys.test.js does.
 */
#define MEASURE_SQL(name) "(SELECT value FROM measure WHERE source = ?1 AND key = '" name "')"

#endif
