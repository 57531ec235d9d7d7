#include "ingest/samples/category.h"

#include <fnmatch.h>

#include "base/span.h"

typedef struct {
    Category category;
    const char *patterns;
} Rule;

#define LOADER "ld-*|ld.so*|ld64.so*|\\[vdso*"
#define HELPERS "libc.*|libc-*|libpthread*|" LOADER
#define WAITS "*sched_yield*|syscall|*futex*|*poll*|*nanosleep*|*clock_gettime*|*pthread_cond*"

static const Rule by_library[] = {
    {CATEGORY_MPI, "libmpi*|libopen-pal*|libopen-rte*|libpmix*|mca_*|libfabric*|libuc[pstm].*|"
                   "libuct_*|libpsm*|libibverbs*|libhcoll*|libmlx[45]*"},
    {CATEGORY_OMP, "libgomp*|libomp*|libiomp*|libnvomp*|libcraymp*"},
    {CATEGORY_IO, "libhdf5*|libnetcdf*|libpnetcdf*|libadios*"},
    {CATEGORY_MEMORY, "libjemalloc*|libtcmalloc*|libtbbmalloc*|libmimalloc*"},
    {CATEGORY_MATH, "libm.*|libm-*|libmvec*|libimf*|libsvml*|libopenblas*|libblas*|liblapack*|"
                    "libmkl*|libblis*|libfftw*|libsci*|libarmpl*"},
    {CATEGORY_BINARY, "jitted-*"},
    {CATEGORY_OTHERS, "*.so|*.so.*|\\[heap]|\\[stack]"},
    {CATEGORY_BINARY, "*"},
};

static const Rule in_libc[] = {
    {CATEGORY_PTHREAD, "*pthread_*|*lll_*|*futex*|*sem_*"},
    {CATEGORY_MEMORY, "*alloc*|*free*|*unlink_chunk*|*memalign*|*tcache*|*mmap*|*munmap*|*brk*"},
    {CATEGORY_OTHERS, "*thread*"}, /* which holds "read" */
    {CATEGORY_IO, "*_IO_*|*printf*|*scanf*|*read*|*write*|*open*|*close*|*seek*|*fflush*|*fsync*|"
                  "*puts*|*getc*|*putc*|*send*|*recv*"},
    {CATEGORY_STRING, "*str*|*memcpy*|*memmove*|*memset*|*memcmp*|*memchr*|*mempcpy*|*wcs*"},
    {CATEGORY_OTHERS, "*"},
};

/* Names that give a library away even when it is linked into the program. */
static const Rule by_name[] = {
    {CATEGORY_MPI, "MPI_*|PMPI_*|pmpi_*|ompi_*|opal_*|mca_*|MPIR_*|MPID*"},
    {CATEGORY_OMP, "GOMP_*|gomp_*|__kmp*"},
    {CATEGORY_MATH, "__ieee754_*|__sin_*|__cos_*|__exp_*|__log_*|__pow_*|__svml_*|mkl_*|fftw_*|"
                    "cblas_*"},
    {CATEGORY_BINARY, "*"},
};

/* Where no library is named, these are taken to be libc's. */
#define LIBC_NAMES                                                                              \
    "__GI_*|__libc_*|_IO_*|_int_*|__mem*|__str*|__lll_*|pthread_*|__pthread_*|___pthread_*|"    \
    "malloc*|calloc|realloc|free|cfree*|memcpy|memmove|memset|read|write|*sched_yield|syscall|" \
    "__v*printf*|__printf*|start_thread|clone|clone3|__clone*|new_do_write|"                    \
    "unlink_chunk*|tcache_*|sysmalloc*|__mmap|__mmap64|__munmap|__brk|__sbrk|_dl_*"

/* Unlike matches_any(), this heeds letter case: MPI_Send is MPI's, and mpi_setup the user's. */
static bool matches(const char *name, const char *patterns)
{
    char pattern[32];
    for (Span rest = span_of(patterns), next; span_split(&rest, '|', &next);) {
        size_t length = next.length < sizeof pattern ? next.length : sizeof pattern - 1;
        memcpy(pattern, next.at, length);
        pattern[length] = '\0';
        if (fnmatch(pattern, name, 0) == 0)
            return true;
    }
    return false;
}

/* The last rule matches everything. */
static Category first_match(const Rule *rule, const char *name)
{
    while (!matches(name, rule->patterns))
        rule++;
    return rule->category;
}

static Traits helper_traits(const char *symbol, const char *module)
{
    Category own = first_match(in_libc, symbol);
    bool is_wait = matches(symbol, WAITS);
    if (matches(module, "libpthread*") && own != CATEGORY_IO)
        own = CATEGORY_PTHREAD;
    else if (matches(module, LOADER) || (own == CATEGORY_OTHERS && is_wait))
        own = CATEGORY_SYSTEM;
    bool keeps_kernel = own != CATEGORY_STRING && own != CATEGORY_OTHERS;
    return (Traits){own, keeps_kernel ? own : CATEGORY_SYSTEM, .is_helper = true,
                    .is_wait = is_wait, .is_yield = strstr(symbol, "sched_yield") != NULL};
}

Traits traits_of(const char *symbol, const char *module, bool is_kernel)
{
    if (is_kernel)
        return (Traits){CATEGORY_SYSTEM, CATEGORY_SYSTEM, .is_kernel = true};
    if (!symbol && !module)
        return (Traits){CATEGORY_OTHERS, CATEGORY_SYSTEM, .is_helper = true};
    if (module ? matches(module, HELPERS) : matches(symbol, LIBC_NAMES))
        return helper_traits(symbol ? symbol : "", module ? module : "");
    Category own = module ? first_match(by_library, module) : CATEGORY_BINARY;
    if (own == CATEGORY_BINARY && symbol)
        own = first_match(by_name, symbol);
    bool keeps_kernel = own != CATEGORY_BINARY && own != CATEGORY_MATH && own != CATEGORY_OTHERS;
    return (Traits){own, keeps_kernel ? own : CATEGORY_SYSTEM};
}

StackState stack_enter(StackState stack, const Traits *function)
{
    if (function->is_kernel) {
        stack.category = stack.has_user_frame ? stack.in_kernel : CATEGORY_SYSTEM;
        return stack;
    }
    stack.has_user_frame = true;
    stack.category = function->own;
    stack.in_kernel = function->in_kernel;
    if (!function->is_helper) {
        stack.has_caller = true;
        stack.caller = function->own;
    } else if (stack.caller == CATEGORY_MPI ||
               (stack.caller == CATEGORY_OMP && function->is_wait)) {
        /* Only waits are OpenMP's: every stack of a parallel region starts in its library. */
        stack.category = stack.in_kernel = stack.caller;
    } else if (function->is_yield && !stack.has_caller) {
        stack.category = stack.in_kernel = CATEGORY_YIELD;
    }
    return stack;
}
