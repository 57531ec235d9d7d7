#include "analysis/code/compiler.h"

#include "base/path.h"
#include "base/text.h"
#include "base/word.h"
#include "store/vocabulary.h"

#define TARGETS \
    "-march=*|-mcpu=*|-mavx*|-xHost|-x*AVX*|-x*SSE*|-x*lake*|-x*rapids|-ax*|-tp*|-fast|-hcpu=*"
/*
 * These are the default targets of distributions' compilers, so they do not count as a choice. RHEL
 * 9's default is x86-64-v2, which has no AVX.
 */
#define NO_TARGETS                                                                       \
    "-march=x86-64|-march=x86-64-v[12]|-march=nocona|-march=armv8-a|-march=armv8-a+fp*|" \
    "-mcpu=generic|-xSSE2|-tp=px"
#define VECTORISER_SWITCHES \
    "-ftree-vectorize|-fno-tree-vectorize|-ftree-loop-vectorize|-fvectorize|-fno-vectorize"

typedef struct {
    const char *patterns;
    const char *level; /* the level without any -O flag */
    bool aims_at_host; /* It targets the host's processor by default. */
    const char *target, *report, *wide;
    const char *plain_level; /* what -O means, if that is not -O1 */
    bool debug_lowers_level; /* -g without an -O flag means -O0. */

    /* Below -O3 it vectorises at most the loops that need no remainder loop. */
    bool vectorises_late;
} Family;

/*
 * The order matters, because Intel's new compilers also say "clang", and GCC on a Cray also says
 * "Cray". The last family matches any other compiler.
 */
static const Family families[] = {
    {.patterns = "*oneAPI*|*icx*|*icpx*|*ifx*",
     .level = "-O2",
     .target = "-xHost",
     .report = "-qopt-report=3",
     .wide = "-mprefer-vector-width=512",
     .plain_level = "-O2",
     .debug_lowers_level = true},
    {.patterns = "GNU*|* GNU *|gcc*|* gcc*|*-gcc*|*(GCC)*|*gfortran*|g++*|* g++*",
     .level = "-O0",
     .target = "-march=native",
     .report = "-fopt-info-vec-missed",
     .vectorises_late = true,
     .wide = "-mprefer-vector-width=512"},
    {.patterns = "*Intel*|*ifort*|icc*|icpc*|* icc*|* icpc*|mpiicc*",
     .level = "-O2",
     .target = "-xHost",
     .report = "-qopt-report=3",
     .wide = "-qopt-zmm-usage=high",
     .plain_level = "-O2",
     .debug_lowers_level = true},
    {.patterns = "*nvc*|*nvfortran*|*PGI*",
     .level = "-O1",
     .aims_at_host = true,
     .target = "-tp=native",
     .report = "-Minfo=vect",
     .plain_level = "-O2",
     .debug_lowers_level = true},
    {.patterns = "*clang*|*flang*",
     .level = "-O0",
     .target = "-march=native",
     .report = "-Rpass-analysis=loop-vectorize",
     .wide = "-mprefer-vector-width=512"},
    {.patterns = "*Cray*", .level = "-O2", .aims_at_host = true, .target = "-march=native"},
    {.patterns = "*", .level = "-O2", .aims_at_host = true, .target = "-march=native"},
};

/*
 * Flags may name the libraries and folders of other vendors, and so may the compiler's own path. So
 * only the words before the first flag count, and only the last part of a path.
 */
static const Family *family_of(Pool *pool, const char *line)
{
    Text name = text_new(pool);
    for (Span rest = span_of(line), word; (word = take_word(&rest)).length;) {
        if (word.length > 1 && word.at[0] == '-')
            break;
        text_join(&name, " ",
                  word.at[0] == '/' ? path_base(span_copy(pool, word)) : span_copy(pool, word));
    }
    const Family *family = families;
    while (!matches_any(name.data, family->patterns))
        family++;
    return family;
}

static bool run_says(Run *run, const char *key, const char *patterns)
{
    const char *value = run_property(run, SECTION_EXPERIMENT, key);
    return value && matches_any(value, patterns);
}

/* `choice` is the last flag that turns the vectoriser on or off, if there is one. */
static const char *flag_to_vectorise(const Compiler *compiler, const Family *family,
                                     const char *choice)
{
    if (choice && span_starts(span_of(choice), "-fno-"))
        return same(choice, "-fno-vectorize") ? "-fvectorize" : "-O3 -ftree-vectorize";
    if (!compiler->is_optimised || matches_with_case(compiler->level, "-Os|-Oz"))
        return "-O3";
    return family->vectorises_late && !choice && same(compiler->level, "-O2") ? "-O3" : NULL;
}

static void read_flags(Pool *pool, Compiler *compiler, const Family *family, const char *line)
{
    const char *level = NULL, *vectoriser = NULL;
    bool has_debug_flag = false;
    for (Span rest = span_of(line), word; (word = take_word(&rest)).length;) {
        const char *flag = span_copy(pool, word);
        if (flag[0] != '-' || !flag[1])
            continue;
        compiler->has_flags = true;
        if (flag[1] == 'O' || same(flag, "-fast"))
            level = same(flag, "-O") && family->plain_level ? family->plain_level : flag;
        if (matches_with_case(flag, VECTORISER_SWITCHES))
            vectoriser = flag;
        has_debug_flag |= flag[1] == 'g' && (!flag[2] || strchr("123", flag[2]));
        if (matches_any(flag, TARGETS) && !matches_any(flag, NO_TARGETS))
            compiler->has_target = true;
    }
    compiler->level = level                                          ? level
                      : has_debug_flag && family->debug_lowers_level ? "-O0"
                                                                     : family->level;
    compiler->is_optimised = !matches_any(compiler->level, "-O|-O0|-O1|-Og");
    compiler->is_unoptimised = compiler->has_flags && same(compiler->level, "-O0");
    compiler->has_level = level != NULL;
    compiler->vectorise = flag_to_vectorise(compiler, family, vectoriser);
}

static Compiler read_compiler(Run *run, const char *line)
{
    const Family *family = family_of(run->pool, line);
    Compiler compiler = {.has_target = family->aims_at_host,
                         .target = family->target,
                         .report = family->report,
                         .wide = family->wide};
    read_flags(run->pool, &compiler, family, line);
    if (run_says(run, PROPERTY_ARCHITECTURE, "*aarch64*|*arm*|*ppc*")) {
        compiler.target = "-mcpu=native";
        compiler.wide = NULL;
    } else if (run_says(run, PROPERTY_CPU, "*AMD*") && same(compiler.target, "-xHost")) {
        /* The -x flags choose a slow code path on processors of other vendors. */
        compiler.target = "-march=core-avx2";
    }
    return compiler;
}

static const void *compute_compiler(Run *run, const void *line, int64_t scope)
{
    (void)scope;
    Compiler *compiler = NEW(run->pool, Compiler);
    *compiler = read_compiler(run, line);
    return compiler;
}

Compiler compiler_of(Run *run, const char *line)
{
    return *(const Compiler *)run_memo_named(run, compute_compiler, line ? line : "", 0);
}
