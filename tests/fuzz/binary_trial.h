/* The targets for what ingest/binary/ reads: "elf", "objdump" and "listing". */
#ifndef TESTS_FUZZ_BINARY_TRIAL_H
#define TESTS_FUZZ_BINARY_TRIAL_H

#include "base/span.h"

#define BINARY_TARGETS "elf|objdump|listing"

/* Takes the file for one of that kind, and analyses every loop that it finds. */
void try_binary(Pool *pool, const char *target, const char *path);

#endif
