/* Names the functions that a file's code calls, in the file itself or in libraries. */
#ifndef INGEST_BINARY_CALL_NAMES_H
#define INGEST_BINARY_CALL_NAMES_H

#include "base/intern.h"
#include "ingest/binary/elf_file.h"

typedef struct {
    const ElfFile *file;
    Interner addresses; /* of functions, of the stubs that lead to them, and of their GOT slots */
    Strings names;      /* by address; NULL where there is none */
} CallNames;

CallNames call_names_of(const ElfFile *file);

/* The linker's name for what a call to, or through, that address reaches; or NULL. */
const char *callee_at(CallNames *names, uint64_t address);

#endif
