/* libFuzzer's way in. scripts/fuzz sets FUZZ_TARGET, and FUZZ_FOLDER for the files of an input. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Store *store; /* making one takes longer than most inputs do */
    Error error = {"FUZZ_TARGET and FUZZ_FOLDER must be set."};
    if (!store && (store = store_temporary(&error)))
        store_begin(store);
    /* A report takes ten times as long as reading, so only some inputs get one. */
    FuzzTrial trial = {getenv("FUZZ_TARGET"), store, getenv("FUZZ_FOLDER"), size % 5 == 0};
    if (store && trial.target && trial.folder &&
        trial_run(&trial, (Span){(const char *)data, size}, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    abort();
}
