/*
 * Disassembles functions with GNU objdump, which knows newer instructions than the libraries that
 * distributions have.
 *
 * objdump never sees the user's file. It gets a small one that holds only the code in question, so
 * one call serves all functions, and it does not spend its time sorting a large table of symbols.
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

/* Gives the routines their instructions. False if no objdump for that architecture could be run. */
bool disassemble(Listing *listing, const ElfFile *file, Excerpts excerpts);

/* The second half of that: reads what objdump printed, which is a section for each excerpt. */
void read_disassembly(Listing *listing, const ElfFile *file, Excerpts excerpts, Stream *stream);

#endif
