#include "analysis/code/compiler.h"

#include "store/vocabulary.h"

#define TARGETS \
    "-march=*|-mcpu=*|-mavx*|-xHost|-x*AVX*|-x*SSE*|-x*lake*|-x*rapids|-ax*|-tp*|-fast|-hcpu=*"
#define NO_TARGETS "-march=x86-64|-march=nocona|-march=armv8-a|-march=armv8-a+fp*|-mcpu=generic"

typedef struct {
    const char *patterns;
    const char *level;
    bool aims_at_host; /* without being told */
    const char *target, *report, *wide;
} Family;

/* Intel's new compilers also say "clang", so they come first. The last is for any other. */
static const Family families[] = {
    {"*oneAPI*|*icx*|*icpx*|*ifx*", "-O2", false, "-xHost", "-qopt-report=3",
     "-mprefer-vector-width=512"},
    {"*Intel*|*icc*|*ifort*", "-O2", false, "-xHost", "-qopt-report=3", "-qopt-zmm-usage=high"},
    {"*nvc*|*nvfortran*|*PGI*", "-O1", true, "-tp=native", "-Minfo=vect", NULL},
    {"*Cray*", "-O2", true, "-march=native", NULL, NULL},
    {"*clang*|*flang*", "-O0", false, "-march=native", "-Rpass-analysis=loop-vectorize",
     "-mprefer-vector-width=512"},
    {"*GNU*|*gcc*|*gfortran*", "-O0", false, "-march=native", "-fopt-info-vec-missed",
     "-mprefer-vector-width=512"},
    {"*", "-O2", true, "-march=native", NULL, NULL},
};

static bool run_says(Run *run, const char *key, const char *patterns)
{
    const char *value = run_property(run, SECTION_EXPERIMENT, key);
    return value && matches_any(value, patterns);
}

static void read_flag(Compiler *compiler, const char *flag)
{
    if (flag[0] != '-')
        return;
    compiler->has_flags = true;
    if (flag[1] == 'O' || same(flag, "-fast"))
        compiler->level = flag;
    if (matches_any(flag, TARGETS) && !matches_any(flag, NO_TARGETS))
        compiler->has_target = true;
}

Compiler compiler_of(Run *run, const char *line)
{
    const Family *family = families;
    while (!matches_any(line ? line : "", family->patterns))
        family++;
    Compiler compiler = {.has_target = family->aims_at_host,
                         .level = family->level,
                         .target = family->target,
                         .report = family->report,
                         .wide = family->wide};
    for (Span rest = span_of(line ? line : ""), word; span_split(&rest, ' ', &word);)
        read_flag(&compiler, span_copy(run->pool, word));
    compiler.is_optimised = !matches_any(compiler.level, "-O|-O0|-O1|-Og");
    if (run_says(run, PROPERTY_ARCHITECTURE, "*aarch64*|*arm*|*ppc*")) {
        compiler.target = "-mcpu=native";
        compiler.wide = NULL;
    } else if (run_says(run, PROPERTY_CPU, "*AMD*") && same(compiler.target, "-xHost")) {
        compiler.target = "-march=core-avx2"; /* -x flags pick a slow path on other makers' chips */
    }
    return compiler;
}
