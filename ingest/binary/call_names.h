/* Names the functions that a file's code calls, in the file itself or in libraries. */
#ifndef INGEST_BINARY_CALL_NAMES_H
#define INGEST_BINARY_CALL_NAMES_H

#include "base/intern.h"
#include "ingest/binary/elf_file.h"

typedef struct {
    const ElfFile *file;
    Interner addresses; /* of functions, of their PLT stubs, and of their GOT slots */
    Strings names;      /* indexed by the number in `addresses`; NULL if unknown */
} CallNames;

CallNames call_names_of(const ElfFile *file);

/*
 * Returns the linker's name of the function that a call to or through that address reaches, or
 * NULL.
 */
const char *callee_at(CallNames *names, uint64_t address);

#endif
