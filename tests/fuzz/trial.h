/*
 * Takes any bytes as a user's input, all the way to the report document. The fuzzers call it, and
 * so does the test that replays tests/fuzz/cases/.
 *
 * A target is a reader's name, "selector", one of binary_trial.h, or "embedded-data" for the lines
 * inside a page's embedded data. For a reader, lines like "==> a/b.csv <==" part the bytes into the
 * files of a folder.
 */
#ifndef TESTS_FUZZ_TRIAL_H
#define TESTS_FUZZ_TRIAL_H

#include "base/span.h"
#include "store/store.h"

typedef struct {
    const char *target;
    Store *store;       /* inside a transaction */
    const char *folder; /* empty */
    bool reports;       /* else it stops once the input is stored */
} FuzzTrial;

/*
 * Leaves store and folder as they were. Refusing the input is no failure, but a failed statement
 * is.
 */
bool trial_run(const FuzzTrial *trial, Span bytes, Error *error);

#endif
