#include "store/vocabulary.h"

#include <strings.h>

#include "base/span.h"

const char *content_name(PropertyContent content)
{
    static const char *const names[CONTENT_COUNT] = {
        [CONTENT_PRIVATE] = "private", [CONTENT_TECHNICAL] = "technical",
        [CONTENT_PATH] = "path",       [CONTENT_FLAGS] = "flags",
        [CONTENT_HOST] = "host",       [CONTENT_GROUP] = "group"};
    return names[content];
}

const char *kind_name(SourceKind kind)
{
    static const char *const names[] = {"mpi", "code", "counters",  "samples",
                                        "gpu", "io",   "accounting"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : NULL;
}

const char *incomplete_code(IncompleteReason reason)
{
    static const char *const codes[INCOMPLETE_REASON_COUNT] = {
        [INCOMPLETE_FAILED] = "job-failed",     [INCOMPLETE_MISSING_RANKS] = "missing-ranks",
        [INCOMPLETE_TRUNCATED] = "truncated",   [INCOMPLETE_DAMAGED] = "damaged",
        [INCOMPLETE_UNRECORDED] = "unrecorded",
    };
    return codes[reason];
}

const char *category_name(Category category)
{
    static const char *const names[CATEGORY_COUNT] = {
        "Binary", "MPI", "OMP", "Math", "System", "Pthread", "IO", "String", "Memory", "Others",
    };
    return names[category];
}

Category category_named(const char *name)
{
    Category category = 0;
    while (category < CATEGORY_COUNT && strcasecmp(name, category_name(category)) != 0)
        category++;
    return category;
}

const char *code_type_name(CodeType type)
{
    static const char *const names[] = {"function", "region", "loop", "parallel", "program"};
    return names[type];
}

CodeType code_type_named(const char *name)
{
    CodeType type = CODE_TYPE_PROGRAM;
    while (type > CODE_TYPE_FUNCTION && !same(name, code_type_name(type)))
        type--;
    return type;
}

const char *family_name(CallFamily family)
{
    static const char *const names[] = {"mpi", "mpiio",  "posix", "openmp",
                                        "gpu", "kernel", "other"};
    return names[family];
}

const char *role_name(CallRole role)
{
    static const char *const names[] = {"send",    "receive", "wait",  "collective",
                                        "startup", "read",    "write", "other"};
    return names[role];
}

static CallRole io_role(const char *name)
{
    if (matches_any(name, "*read|*read_*|*readv|*read64|*getc|*gets|*scanf"))
        return ROLE_READ;
    return matches_any(name, "*write*|*putc|*puts|*printf") ? ROLE_WRITE : ROLE_OTHER;
}

CallRole call_role(const char *name, CallFamily family)
{
    static const struct {
        const char *patterns;
        CallRole role;
    } roles[] = {
        {"MPI_*send|MPI_*Sendrecv|MPI_*Sendrecv_replace", ROLE_SEND},
        {"MPI_*recv", ROLE_RECEIVE},
        {"MPI_Wait*|MPI_Test|MPI_Testall|MPI_Testany|MPI_Testsome|MPI_*probe", ROLE_WAIT},
        {"MPI_*bcast|MPI_*reduce|MPI_*reduce_scatter*|MPI_*gather|MPI_*gatherv|MPI_*scatter|"
         "MPI_*scatterv|MPI_*alltoall*|MPI_*scan|MPI_*barrier",
         ROLE_COLLECTIVE},
        {"MPI_Init|MPI_Init_thread|MPI_Finalize", ROLE_STARTUP},
    };
    if (family == FAMILY_MPIIO || family == FAMILY_POSIX)
        return io_role(name);
    for (size_t i = 0; family == FAMILY_MPI && i < COUNT_OF(roles); i++)
        if (matches_any(name, roles[i].patterns))
            return roles[i].role;
    return ROLE_OTHER;
}
