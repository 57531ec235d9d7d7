/* What MAQAO recorded about the command, the machine and its own figures. */
#ifndef INGEST_MAQAO_SETTINGS_H
#define INGEST_MAQAO_SETTINGS_H

#include "ingest/maqao/lua.h"
#include "ingest/maqao/tables.h"

/* Takes the settings of a config, local_vars, time or global_metrics file. */
void settings_take(Profile *profile, LuaEntries entries);

/*
 * Stores the experiment's summary, and MAQAO's own figures. The analysis uses those where it cannot
 * compute its own.
 */
void settings_write(Profile *profile);

#endif
