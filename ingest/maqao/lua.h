/*
 * MAQAO keeps settings and loop nests as Lua tables and, in later versions, in a form close to
 * JSON. Both consist of keys and values inside brackets, and this module reads either as data. No
 * code is ever run.
 */
#ifndef INGEST_MAQAO_LUA_H
#define INGEST_MAQAO_LUA_H

#include "base/intern.h"
#include "base/stream.h"

typedef struct {
    const char *key;   /* NULL in a list */
    const char *value; /* NULL for a table, whose entries follow */
    size_t parent;     /* the index of the table that contains it, or NOT_FOUND */
} LuaEntry;

typedef LIST(LuaEntry) LuaEntries;

/*
 * Returns the entries in the order of the text, and skips whatever it cannot parse. The pool owns
 * the result.
 */
LuaEntries lua_read(Pool *pool, Stream *stream);

#endif
