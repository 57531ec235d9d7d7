/*
 * An executable or library, with its separate file of debug information if it has one. Both are
 * untrusted: they are only read, and whatever they say is checked before it is used.
 * This, debug_info.c and call_names.c are all that needs elfutils.
 */
#ifndef INGEST_BINARY_ELF_FILE_H
#define INGEST_BINARY_ELF_FILE_H

#include "base/list.h"
#include "ingest/binary/instruction.h"

typedef struct {
    const char *name;
    uint64_t address, size;
} ElfFunction;

/* What it gives lasts until elf_file_close(). */
typedef struct ElfFile {
    Pool *pool;
    const char *path;
    int descriptor;
    struct Elf *elf;
    const char *build_id;        /* in hexadecimal; NULL if it has none */
    Architecture architecture;   /* ARCHITECTURE_COUNT for any other */
    struct ElfFile *debug;       /* the separate file; may be NULL */
    LIST(ElfFunction) functions; /* by rising address */
} ElfFile;

/* NULL unless it is an ELF file that may be read. It has no functions yet. */
ElfFile *elf_file_open(Pool *pool, const char *path);
void elf_file_close(ElfFile *file);

/* Whether it has that build id. perf may have padded a short one with zeros. */
bool elf_file_is_build(const ElfFile *file, const char *build_id);

/* Finds its separate debug information, and reads the symbols of both. */
void elf_file_load(ElfFile *file);

/* The file with that build id among those that the system keeps debug information in; or NULL. */
ElfFile *elf_file_open_debug(Pool *pool, const char *build_id);

/* The function that a profiler calls `symbol`; NULL unless there is just one. See Site.start. */
const ElfFunction *elf_file_function(const ElfFile *file, const char *symbol, uint32_t start);

/* The code at an address; empty unless the file has all of it. */
Span elf_file_code(const ElfFile *file, uint64_t address, uint64_t size);

#endif
