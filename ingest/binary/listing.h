/*
 * A listing holds the instructions, source lines and compiler flags of a profile's hottest
 * functions. That is all that the analysis of loops needs from the executables and libraries. So a
 * listing can be made on the machine that has them, saved beside the samples (listing_file.h), and
 * used anywhere.
 */
#ifndef INGEST_BINARY_LISTING_H
#define INGEST_BINARY_LISTING_H

#include "base/intern.h"
#include "ingest/binary/instruction.h"

/* A function with more code than this is not listed. */
enum { ROUTINE_BYTE_LIMIT = 1 << 19 };

/* How far a module could be read. */
typedef enum {
    INSPECTION_COMPLETE,
    INSPECTION_NO_LINES,
    INSPECTION_NO_SYMBOLS,
    INSPECTION_NO_OBJDUMP,
    INSPECTION_OTHER_ARCHITECTURE,
    INSPECTION_NOT_FOUND,
    INSPECTION_NO_BUILD_ID,
    INSPECTION_CHANGED,
    INSPECTION_NO_LIBDW,
    INSPECTION_COUNT
} Inspection;

/* Returns the name that is stored in the column module.inspection. */
const char *inspection_name(Inspection inspection);

typedef struct {
    const char *file; /* from listing_keep(), so equal names are equal pointers; NULL if unknown */
    uint32_t line;
} SourcePosition;

/* A function's body, which is scope 0, or an inlined call. A scope comes after its parent. */
typedef struct {
    uint32_t parent;
    SourcePosition call; /* the call's position in the parent; for the body, its start */
} InlineScope;

/* The source position of the code from this offset up to the offset of the next row. */
typedef struct {
    uint32_t offset, scope;
    SourcePosition position;
} LineRow;

typedef struct {
    uint32_t offset;
    const char *text;
} ListedInstruction;

/* One symbol's code. A profiler may give one name to several, such as a function and its clones. */
typedef struct {
    const char *module, *symbol; /* as the profile has them */
    uint64_t address;
    Architecture architecture;
    const char *unit, *producer; /* its source file, and the compiler with its flags; or NULL */
    LIST(InlineScope) scopes;
    LIST(LineRow) lines;                  /* by rising offset */
    LIST(ListedInstruction) instructions; /* by rising offset; empty if not disassembled */
} Routine;

typedef struct {
    const char *name;
    Inspection inspection;
} ListedModule;

typedef struct {
    Pool *pool;
    /* The widest vector registers of the host that ran the code. This may be MISSING. */
    double vector_bits;
    LIST(ListedModule) modules;
    LIST(Routine *) routines;
    Interner texts, routine_keys;
} Listing;

Listing listing_new(Pool *pool);

/* Returns the listing's own copy of the text, made safe to display and put on one line. */
const char *listing_keep(Listing *listing, Span text);

/* Adds a module. If the listing has it already, the earlier result is kept. */
void listing_add_module(Listing *listing, const char *name, Inspection inspection);

/* Adds an empty routine and returns it, or returns NULL if the listing has it already. */
Routine *listing_add_routine(Listing *listing, const char *module, const char *symbol,
                             uint64_t address);

/* Returns the routine's index in `routines`, or NOT_FOUND. `start` is as in Site. */
size_t listing_find(const Listing *listing, const char *module, const char *symbol, uint32_t start);

/* Returns the row for the code at that offset, or NULL if no line is known. */
const LineRow *routine_line(const Routine *routine, uint32_t offset);

/* Returns the index of the instruction that contains that offset, or NOT_FOUND. */
size_t routine_instruction(const Routine *routine, uint32_t offset);

#endif
