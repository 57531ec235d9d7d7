#include "tests/fuzz/binary_trial.h"

#include "ingest/binary/call_names.h"
#include "ingest/binary/debug_info.h"
#include "ingest/binary/listing_file.h"
#include "ingest/binary/loop_model.h"
#include "ingest/binary/loop_nest.h"
#include "ingest/binary/objdump.h"

enum { FUNCTION_LIMIT = 20, HOST_BITS = 256 };

static void analyse(Pool *pool, const Routine *routine)
{
    LoopNest nest = loop_nest_of(pool, routine);
    const double *weights = NEW_ARRAY(pool, double, routine->instructions.count);
    range_text(pool, routine_range(pool, routine));
    for (size_t loop = 0; loop < nest.graph.loops.count; loop++)
        loop_facts(pool, &nest.graph, loop, weights, HOST_BITS);
}

#ifdef HAVE_LIBDW

static void read_elf(Listing *listing, const char *path)
{
    ElfFile *file = elf_file_open(listing->pool, path);
    if (!file)
        return;
    elf_file_load(file);
    CallNames names = call_names_of(file);
    DebugInfo *info = debug_info_open(file);
    for (size_t i = 0; i < file->functions.count && i < FUNCTION_LIMIT; i++) {
        const ElfFunction *function = &file->functions.items[i];
        Routine *routine =
            listing_add_routine(listing, "module", function->name, function->address);
        callee_at(&names, function->address + function->size);
        if (routine && info && function->size <= ROUTINE_BYTE_LIMIT &&
            elf_file_code(file, function->address, function->size).length)
            debug_info_describe(info, listing, routine, (uint32_t)function->size);
    }
    if (info)
        debug_info_close(info);
    elf_file_close(file);
}

/* The text is taken for that of each architecture in turn. */
static void read_objdump(Listing *listing, const char *path)
{
    for (Architecture architecture = 0; architecture < ARCHITECTURE_COUNT; architecture++) {
        Routine *routine = listing_add_routine(listing, "module", architecture ? "b" : "a", 0);
        routine->architecture = architecture;
        Excerpt excerpt = {.routine = routine, .code = {.length = ROUTINE_BYTE_LIMIT}};
        Stream *stream = stream_open(path, &(Error){0});
        read_disassembly(listing, &(ElfFile){.pool = listing->pool, .architecture = architecture},
                         (Excerpts){.items = &excerpt, .count = 1}, stream);
        stream_close(stream);
    }
}

#endif

static void read_listing(Listing *listing, const char *path)
{
    Stream *stream = stream_open(path, &(Error){0});
    listing_read(listing, stream, path, &(Error){0});
    stream_close(stream);
}

void try_binary(Pool *pool, const char *target, const char *path)
{
    Listing listing = listing_new(pool);
    if (same(target, "listing"))
        read_listing(&listing, path);
#ifdef HAVE_LIBDW
    else
        (same(target, "elf") ? read_elf : read_objdump)(&listing, path);
#endif
    EACH (routine, listing.routines)
        analyse(pool, *routine);
}
