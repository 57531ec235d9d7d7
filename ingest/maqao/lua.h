/*
 * MAQAO keeps settings and loop nests as Lua tables and, later, as something near JSON. Both are
 * keys with values inside brackets, and this reads either as data. Nothing is ever run.
 */
#ifndef INGEST_MAQAO_LUA_H
#define INGEST_MAQAO_LUA_H

#include "base/intern.h"
#include "base/stream.h"

typedef struct {
    const char *key;   /* NULL in a list */
    const char *value; /* NULL for a table, whose entries follow */
    size_t parent;     /* the place of the table that holds it, or NOT_FOUND */
} LuaEntry;

typedef LIST(LuaEntry) LuaEntries;

/* In the order of the text. What makes no sense is passed over. All memory is the pool's. */
LuaEntries lua_read(Pool *pool, Stream *stream);

#endif
