#include "store/classify/code_kind.h"

#include <assert.h>
#include <strings.h>

#include "base/intern.h"
#include "base/path.h"
#include "base/resource.h"

/* A placeholder category that becomes Binary in an executable, and Others in a shared library. */
#define BY_FILE CATEGORY_COUNT

typedef struct {
    const char *name; /* as the two tables spell it */
    CodeKind kind;
} NamedKind;

/* clang-format off */
static const NamedKind kinds[] = {
    {"nowhere",         {CODE_LIBC,            ACTIVITY_WORK,        CATEGORY_OTHERS}},
    {"program",         {CODE_APPLICATION,     ACTIVITY_WORK,        CATEGORY_BINARY}},
    {"library",         {CODE_APPLICATION,     ACTIVITY_WORK,        CATEGORY_OTHERS}},
    {"parallel-region", {CODE_PARALLEL_REGION, ACTIVITY_WORK,        BY_FILE}},
    {"interpreter",     {CODE_INTERPRETER,     ACTIVITY_INTERPRETER, BY_FILE}},
    {"extension",       {CODE_LIBRARY,         ACTIVITY_EXTENSION,   CATEGORY_OTHERS}},
    {"support",         {CODE_LIBRARY,         ACTIVITY_WORK,        BY_FILE}},
    {"fortran-runtime", {CODE_LIBRARY,         ACTIVITY_WORK,        CATEGORY_OTHERS, .may_format = true}},
    {"formatter",       {CODE_LIBRARY,         ACTIVITY_FORMATTING,  BY_FILE}},
    {"new-delete",      {CODE_LIBRARY,         ACTIVITY_ALLOCATION,  BY_FILE}},
    {"allocator",       {CODE_LIBRARY,         ACTIVITY_ALLOCATION,  CATEGORY_MEMORY}},
    {"io-library",      {CODE_LIBRARY,         ACTIVITY_IO,          CATEGORY_IO}},
    {"maths",           {CODE_LIBRARY,         ACTIVITY_MATHS,       CATEGORY_MATH}},
    {"libm",            {CODE_LIBRARY,         ACTIVITY_LIBM,        CATEGORY_MATH}},
    {"thread-pool",     {CODE_LIBRARY,         ACTIVITY_LOCK,        CATEGORY_MATH}},
    {"openmp",          {CODE_LIBRARY,         ACTIVITY_OPENMP,      CATEGORY_OMP}},
    {"mpi",             {CODE_LIBRARY,         ACTIVITY_MPI,         CATEGORY_MPI}},
    {"mpi-startup",     {CODE_LIBRARY,         ACTIVITY_MPI_STARTUP, CATEGORY_MPI}},
    {"mpi-io",          {CODE_LIBRARY,         ACTIVITY_IO,          CATEGORY_MPI}},

    {"libc",        {CODE_LIBC,        ACTIVITY_WORK,        CATEGORY_OTHERS}},
    {"loader",      {CODE_LIBC,        ACTIVITY_WORK,        CATEGORY_SYSTEM}},
    {"heap",        {CODE_LIBC,        ACTIVITY_ALLOCATION,  CATEGORY_MEMORY}},
    {"stdio",       {CODE_LIBC,        ACTIVITY_FORMATTING,  CATEGORY_IO}},
    {"copy",        {CODE_LIBC,        ACTIVITY_COPY,        CATEGORY_STRING}},
    {"string",      {CODE_LIBC,        ACTIVITY_STRING,      CATEGORY_STRING}},
    {"clock",       {CODE_LIBC_WAIT,   ACTIVITY_WORK,        CATEGORY_SYSTEM}},
    {"lock",        {CODE_LIBC_WAIT,   ACTIVITY_LOCK,        CATEGORY_PTHREAD}},
    {"yield",       {CODE_LIBC_WAIT,   ACTIVITY_YIELD,       CATEGORY_SYSTEM}},
    {"sleep",       {CODE_LIBC_WAIT,   ACTIVITY_SLEEP_CALL,  CATEGORY_SYSTEM}},
    {"system-call", {CODE_LIBC_WAIT,   ACTIVITY_SYSTEM_CALL, CATEGORY_SYSTEM}},
    {"mapping",     {CODE_SYSTEM_CALL, ACTIVITY_MAPPING,     CATEGORY_MEMORY}},
    {"sync-call",   {CODE_SYSTEM_CALL, ACTIVITY_IO,          CATEGORY_IO, .always_sleeps = true}},
    {"io-call",     {CODE_SYSTEM_CALL, ACTIVITY_IO,          CATEGORY_IO}},

    {"kernel",             {CODE_KERNEL,       ACTIVITY_KERNEL,      CATEGORY_SYSTEM}},
    {"kernel-memory",      {CODE_KERNEL,       ACTIVITY_PAGE_FAULT,  CATEGORY_SYSTEM}},
    {"kernel-idle",        {CODE_KERNEL_ENTRY, ACTIVITY_IDLE_CPU,    CATEGORY_SYSTEM}},
    {"kernel-fault",       {CODE_KERNEL_ENTRY, ACTIVITY_PAGE_FAULT,  CATEGORY_SYSTEM}},
    {"kernel-interrupt",   {CODE_KERNEL_ENTRY, ACTIVITY_INTERRUPT,   CATEGORY_SYSTEM}},
    {"kernel-system-call", {CODE_KERNEL_ENTRY, ACTIVITY_SYSTEM_CALL, CATEGORY_SYSTEM}},
    {"kernel-mapping",     {CODE_KERNEL_ENTRY, ACTIVITY_MAPPING,     CATEGORY_SYSTEM}},
    {"kernel-yield",       {CODE_KERNEL_ENTRY, ACTIVITY_YIELD,       CATEGORY_SYSTEM}},
    {"kernel-lock",        {CODE_KERNEL_ENTRY, ACTIVITY_LOCK,        CATEGORY_SYSTEM}},
    {"kernel-sleep",       {CODE_KERNEL_ENTRY, ACTIVITY_SLEEP_CALL,  CATEGORY_SYSTEM}},
    {"kernel-io",          {CODE_KERNEL_ENTRY, ACTIVITY_IO,          CATEGORY_SYSTEM}},
};
/* clang-format on */

/* A row of one of the tables. */
typedef struct {
    const NamedKind *result;
    const char *patterns;
} Row;

typedef LIST(Row) Rows;

struct Classifier {
    Rows libraries;
    Rows functions[COUNT_OF(kinds)]; /* indexed by the kind that the rows refine */
    Interner modules;
    LIST(const NamedKind *) module_kinds; /* indexed by the number in `modules` */
    bool has_mpi, has_yielding_openmp;
};

static const NamedKind *kind_named(Span name)
{
    const NamedKind *kind = kinds;
    while (kind < kinds + COUNT_OF(kinds) - 1 && !span_is(name, kind->name))
        kind++;
    assert(span_is(name, kind->name));
    return kind;
}

Classifier *classifier_new(Pool *pool)
{
    Classifier *classifier = NEW(pool, Classifier);
    classifier->modules = (Interner){pool};
    ResourceRows rows = resource_rows(pool, "store/classify/libraries.tsv");
    EACH (row, rows)
        PUSH(pool, classifier->libraries, (Row){kind_named(span_of(row->items[0])), row->items[1]});
    rows = resource_rows(pool, "store/classify/functions.tsv");
    EACH (row, rows)
        for (Span rest = span_of(row->items[0]), name; span_split(&rest, '|', &name);) {
            Rows *own = &classifier->functions[kind_named(name) - kinds];
            PUSH(pool, *own, (Row){kind_named(span_of(row->items[1])), row->items[2]});
        }
    return classifier;
}

static const NamedKind *first_match(Rows rows, const char *name, const NamedKind *fallback)
{
    EACH (row, rows)
        if (matches_with_case(name, row->patterns))
            return row->result;
    return fallback;
}

static const NamedKind *kind_of_module(Classifier *classifier, const char *module)
{
    if (!module)
        return kinds;
    size_t number = intern(&classifier->modules, span_of(module));
    if (number == classifier->module_kinds.count)
        PUSH(classifier->modules.pool, classifier->module_kinds,
             first_match(classifier->libraries, module, kinds));
    return classifier->module_kinds.items[number];
}

static const NamedKind *refine(const Classifier *classifier, const NamedKind *kind,
                               const char *symbol)
{
    for (const NamedKind *before = NULL; symbol && kind != before;) {
        before = kind;
        kind = first_match(classifier->functions[kind - kinds], symbol, kind);
    }
    return kind;
}

/*
 * Applies the category that the tool gave. Where it agrees with the function's name, the finer
 * activity from the name is kept, for example that a maths function belongs to libm.
 */
static CodeKind with_tools_category(CodeKind kind, const char *name)
{
    Category category = category_named(name);
    Activity activity = category_activity(name);
    bool is_work = activity == ACTIVITY_WORK && activity_is(kind.activity, WORKING_ACTIVITIES);
    bool is_copy = category == CATEGORY_MEMORY && kind.activity == ACTIVITY_COPY;
    if (category != kind.category && !is_work && !is_copy) {
        kind.activity = activity;
        kind.role = activity == ACTIVITY_WORK ? CODE_APPLICATION : CODE_LIBRARY;
    }
    kind.category = category < CATEGORY_COUNT ? category : kind.category;
    return kind;
}

CodeKind classify_function(Classifier *classifier, CodeFacts function)
{
    const NamedKind *library = function.is_kernel ? kind_named(span_of("kernel"))
                                                  : kind_of_module(classifier, function.module);
    CodeKind kind = refine(classifier, library, function.symbol)->kind;
    if (kind.category == BY_FILE) {
        bool is_shared = function.module && matches_with_case(function.module, "*.so*|\\[*");
        kind.category = is_shared ? CATEGORY_OTHERS : CATEGORY_BINARY;
    }
    if (function.category)
        kind = with_tools_category(kind, function.category);
    classifier->has_mpi |= kind.category == CATEGORY_MPI;
    /* GCC's OpenMP never yields, but LLVM's and Intel's do. */
    classifier->has_yielding_openmp |=
        kind.category == CATEGORY_OMP && function.module && !strstr(function.module, "gomp");
    return kind;
}

bool classifier_blames_mpi_for_yields(const Classifier *classifier)
{
    return classifier->has_mpi && !classifier->has_yielding_openmp;
}

static inline bool starts_in_any_case(Span name, const char *prefix)
{
    return name.length >= strlen(prefix) && (name.at[0] | ' ') == (prefix[0] | ' ') &&
           strncasecmp(name.at, prefix, strlen(prefix)) == 0;
}

/* This avoids matches_any(), because perf's readers call it for every frame that they parse. */
bool is_kernel_module(Span module)
{
    Span name = path_base_span(module);
    return starts_in_any_case(name, "[kernel") || starts_in_any_case(name, "[guest.kernel") ||
           starts_in_any_case(name, "kernel.kallsyms") || starts_in_any_case(name, "vmlinux") ||
           starts_in_any_case(name, "vmlinuz") || span_ends(name, ".ko") ||
           span_ends(name, ".ko.xz") || span_ends(name, ".ko.gz") || span_ends(name, ".ko.zst") ||
           span_ends(name, ".ko.debug");
}
