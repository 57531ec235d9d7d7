/* Chooses the functions that are worth listing, and finds the files that they were run from. */
#include <sys/stat.h>

#include "base/path.h"
#include "ingest/binary/binary.h"
#include "ingest/binary/debug_info.h"
#include "ingest/binary/objdump.h"
#include "store/write/samples/sampled_code.h"

/*
 * A function is listed if it has this share of the samples. Samples in its callees count too,
 * divided by CALLEE_DISCOUNT.
 */
#define LEAST_SHARE 0.001
#define CALLEE_DISCOUNT 20

/* These keep the work to a fraction of a second, however large the program is. */
enum { ROUTINE_LIMIT = 200, DISASSEMBLED_BYTE_LIMIT = ROUTINE_BYTE_LIMIT };

typedef struct {
    SampledCode code;
    Site site; /* without an offset */
    double weight;
} Candidate;

typedef LIST(Candidate) Candidates;

typedef struct {
    Pool *pool;
    Listing *listing;
    Candidates candidates; /* by falling weight */
    double started;
    size_t disassembled_bytes;
} Inspector;

static int by_falling_weight(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    if (a->weight != b->weight)
        return COMPARE(b->weight, a->weight);
    return COMPARE(key_pair(a->site.function, a->site.start),
                   key_pair(b->site.function, b->site.start));
}

static Candidates choose_functions(Pool *pool, Samples *samples)
{
    WeightMap weights = {pool};
    EACH (stack, samples_sites(samples)->stacks)
        for (size_t i = 0; i < stack->depth; i++)
            weight_map_add(&weights, key_pair(stack->sites[i].function, stack->sites[i].start),
                           (Amount){.weight = i ? stack->weight / CALLEE_DISCOUNT : stack->weight});
    Candidates candidates = {0};
    WeightEntries entries = weight_map_take(&weights);
    double least = LEAST_SHARE * samples_scale(samples).whole;
    EACH (entry, entries)
        if (entry->amount.weight >= least)
            PUSH(pool, candidates,
                 (Candidate){
                     .code = samples_code(samples, key_high(entry->key)),
                     .site = {.function = key_high(entry->key), .start = key_low(entry->key)},
                     .weight = entry->amount.weight});
    SORT(candidates, by_falling_weight);
    candidates.count = candidates.count < ROUTINE_LIMIT ? candidates.count : ROUTINE_LIMIT;
    return candidates;
}

#ifdef HAVE_LIBDW

static Inspection check_identity(const Inspector *inspector, const ElfFile *file,
                                 const char *build_id)
{
    if (build_id)
        return elf_file_is_build(file, build_id) ? INSPECTION_COMPLETE : INSPECTION_CHANGED;
    struct stat status;
    if (!known(inspector->started) || fstat(file->descriptor, &status) != 0)
        return INSPECTION_NO_BUILD_ID;
    double changed = (double)status.st_ctim.tv_sec + 1e-9 * (double)status.st_ctim.tv_nsec;
    return changed <= inspector->started ? INSPECTION_COMPLETE : INSPECTION_CHANGED;
}

/* Tries the recorded path first, and then the copy in perf's build-id cache. */
static ElfFile *find_file(const Inspector *inspector, SampledCode code, Inspection *failure)
{
    const char *home = getenv("HOME"), *id = code.build_id;
    const char *const paths[] = {
        code.path,
        home && id && strlen(id) > 2
            ? pool_printf(inspector->pool, "%s/.debug/.build-id/%.2s/%s/elf", home, id, id + 2)
            : NULL};
    *failure = INSPECTION_NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ElfFile *file = paths[i] ? elf_file_open(inspector->pool, paths[i]) : NULL;
        if (!file)
            continue;
        *failure = check_identity(inspector, file, id);
        if (*failure == INSPECTION_COMPLETE)
            return file;
        elf_file_close(file);
    }
    return NULL;
}

/* Adds the module's routines to the listing, and returns them with their code. */
static Excerpts add_routines(Inspector *inspector, const ElfFile *file, const char *module)
{
    Excerpts excerpts = {0};
    EACH (candidate, inspector->candidates) {
        const char *symbol = candidate->code.symbol;
        if (!symbol || !same(candidate->code.module, module))
            continue;
        const ElfFunction *function = elf_file_function(file, symbol, candidate->site.start);
        if (!function || function->size > ROUTINE_BYTE_LIMIT)
            continue;
        Span code = elf_file_code(file, function->address, function->size);
        Routine *routine =
            listing_add_routine(inspector->listing, module, symbol, function->address);
        if (routine && code.length)
            PUSH(inspector->pool, excerpts, (Excerpt){.routine = routine, .code = code});
    }
    return excerpts;
}

/* Adds source lines to the routines, and returns whether the hottest one has any. */
static bool add_lines(Inspector *inspector, const ElfFile *file, Excerpts excerpts)
{
    DebugInfo *info = debug_info_open(file);
    if (!info)
        return false;
    EACH (excerpt, excerpts)
        debug_info_describe(info, inspector->listing, excerpt->routine,
                            (uint32_t)excerpt->code.length);
    debug_info_close(info);
    return excerpts.items->routine->lines.count > 0;
}

static bool add_instructions(Inspector *inspector, const ElfFile *file, Excerpts excerpts)
{
    Excerpts chosen = {0};
    EACH (excerpt, excerpts)
        if (inspector->disassembled_bytes + excerpt->code.length <= DISASSEMBLED_BYTE_LIMIT) {
            inspector->disassembled_bytes += excerpt->code.length;
            excerpt->routine->architecture = file->architecture;
            PUSH(inspector->pool, chosen, *excerpt);
        }
    return !chosen.count || disassemble(inspector->listing, file, chosen);
}

static Inspection inspect_file(Inspector *inspector, ElfFile *file, const Candidate *hottest)
{
    elf_file_load(file);
    Excerpts excerpts = add_routines(inspector, file, hottest->code.module);
    if (!excerpts.count)
        return INSPECTION_NO_SYMBOLS;
    bool has_lines = add_lines(inspector, file, excerpts);
    if (file->architecture == ARCHITECTURE_COUNT)
        return INSPECTION_OTHER_ARCHITECTURE;
    if (!add_instructions(inspector, file, excerpts))
        return INSPECTION_NO_OBJDUMP;
    if (!hottest->code.symbol)
        return INSPECTION_NO_SYMBOLS;
    return has_lines ? INSPECTION_COMPLETE : INSPECTION_NO_LINES;
}

static Inspection inspect_module(Inspector *inspector, const Candidate *hottest)
{
    Inspection inspection = INSPECTION_NOT_FOUND;
    ElfFile *file = find_file(inspector, hottest->code, &inspection);
    if (file) {
        inspection = inspect_file(inspector, file, hottest);
        elf_file_close(file);
    }
    return inspection;
}

#else

static Inspection inspect_module(Inspector *inspector, const Candidate *hottest)
{
    (void)inspector, (void)hottest;
    return INSPECTION_NO_LIBDW;
}

#endif

void inspect_binaries(Listing *listing, Samples *samples, double started)
{
    Pool *pool = pool_new();
    Inspector inspector = {.pool = pool,
                           .listing = listing,
                           .candidates = choose_functions(pool, samples),
                           .started = started};
    Interner modules = {pool};
    EACH (candidate, inspector.candidates)
        if (intern_is_new(&modules, span_of(candidate->code.module)))
            listing_add_module(listing, candidate->code.module,
                               inspect_module(&inspector, candidate));
    pool_free(pool);
}
