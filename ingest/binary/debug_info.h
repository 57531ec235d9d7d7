/*
 * Source lines, inlined calls and compiler flags, from DWARF.
 *
 * libdw's own searches by address are not used: dwarf_addrdie() needs a table that clang does not
 * write, and dwarf_getscopes() finds nothing in most C++ and Fortran functions.
 */
#ifndef INGEST_BINARY_DEBUG_INFO_H
#define INGEST_BINARY_DEBUG_INFO_H

#include "ingest/binary/elf_file.h"
#include "ingest/binary/listing.h"

typedef struct DebugInfo DebugInfo;

/*
 * Returns NULL if the file has no usable DWARF. The file's pool owns the result, which must be
 * closed before the file.
 */
DebugInfo *debug_info_open(const ElfFile *file);
void debug_info_close(DebugInfo *info);

/*
 * Fills in the unit, producer, scopes and lines of a routine of `size` bytes, as far as they are
 * known.
 */
void debug_info_describe(DebugInfo *info, Listing *listing, Routine *routine, uint32_t size);

#endif
