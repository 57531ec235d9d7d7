/*
 * Disassembles functions with GNU objdump, which knows newer instructions than the disassembler
 * libraries in distributions.
 *
 * objdump never sees the user's file. It gets a small ELF file that holds only the code in
 * question. So one call serves all functions, and objdump does not spend time sorting a large
 * symbol table.
 */
#ifndef INGEST_BINARY_OBJDUMP_H
#define INGEST_BINARY_OBJDUMP_H

#include "base/stream.h"
#include "ingest/binary/elf_file.h"
#include "ingest/binary/listing.h"

typedef struct {
    Routine *routine;
    Span code;
} Excerpt;

typedef LIST(Excerpt) Excerpts;

/*
 * Fills in the routines' instructions. Returns false if no objdump for the architecture could run.
 */
bool disassemble(Listing *listing, const ElfFile *file, Excerpts excerpts);

/*
 * The parsing half of disassemble(). It reads objdump's output, which has a section for each
 * excerpt.
 */
void read_disassembly(Listing *listing, const ElfFile *file, Excerpts excerpts, Stream *stream);

#endif
