/*
 * An executable or library, with its separate debug file if it has one. Both are untrusted: they
 * are only read, and whatever they say is checked before it is used. Only this module, debug_info.c
 * and call_names.c need elfutils.
 */
#ifndef INGEST_BINARY_ELF_FILE_H
#define INGEST_BINARY_ELF_FILE_H

#include "base/list.h"
#include "ingest/binary/instruction.h"

typedef struct {
    const char *name;
    uint64_t address, size;
} ElfFunction;

/* Everything that is obtained from an ElfFile is valid until elf_file_close(). */
typedef struct ElfFile {
    Pool *pool;
    const char *path;
    int descriptor;
    struct Elf *elf;
    const char *build_id;        /* in hexadecimal; NULL if it has none */
    Architecture architecture;   /* ARCHITECTURE_COUNT if it is not supported */
    struct ElfFile *debug;       /* the separate debug file; may be NULL */
    LIST(ElfFunction) functions; /* by rising address */
} ElfFile;

/*
 * Returns NULL unless the path is a readable ELF file. `functions` stays empty until
 * elf_file_load().
 */
ElfFile *elf_file_open(Pool *pool, const char *path);
void elf_file_close(ElfFile *file);

/* Whether the file has that build id. perf may have padded a short id with zeros. */
bool elf_file_is_build(const ElfFile *file, const char *build_id);

/* Finds the separate debug file, and reads the symbols of both files. */
void elf_file_load(ElfFile *file);

/*
 * Opens the file with that build id in the system's folder of debug information, or returns NULL.
 */
ElfFile *elf_file_open_debug(Pool *pool, const char *build_id);

/*
 * Returns the function that a profiler calls `symbol`, or NULL unless exactly one matches. `start`
 * is as in Site.
 */
const ElfFunction *elf_file_function(const ElfFile *file, const char *symbol, uint32_t start);

/* Returns `size` bytes of code at an address, or an empty span unless the file has all of them. */
Span elf_file_code(const ElfFile *file, uint64_t address, uint64_t size);

#endif
