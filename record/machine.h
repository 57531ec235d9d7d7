/* What can be known before a job starts: who runs it, on what, and with which settings. */
#ifndef RECORD_MACHINE_H
#define RECORD_MACHINE_H

#include "ingest/record/facts.h"

/* Sets the facts about the host, the user and the CPUs. The rank must be set already. */
void describe_machine(Pool *pool, Facts *facts);

/* The variables that base/environment.h allows, or all of them. */
Settings recorded_environment(Pool *pool, bool keeps_all);

/* The words as a shell would need them, with their secrets still in them. */
const char *command_line(Pool *pool, Strings words);

#endif
