/* Collects what is known before a job starts: the user, the machine and the settings. */
#ifndef RECORD_MACHINE_H
#define RECORD_MACHINE_H

#include "ingest/record/facts.h"

/* Sets the facts about the host, the user and the CPUs. The rank must be set already. */
void describe_machine(Pool *pool, Facts *facts);

/*
 * Returns the environment variables that base/environment.h allows, or all of them with
 * `keeps_all`.
 */
Settings recorded_environment(Pool *pool, bool keeps_all);

/* Returns the words quoted for a shell. Secrets in them are not removed. */
const char *command_line(Pool *pool, Strings words);

#endif
