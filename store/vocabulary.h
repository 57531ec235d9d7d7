/* The words that readers store and that the analysis looks for, whatever the tool. */
#ifndef STORE_VOCABULARY_H
#define STORE_VOCABULARY_H

/* What a source measures. If two sources give the same figure, the earlier kind is preferred. */
typedef enum {
    KIND_MPI,
    KIND_CODE,
    KIND_COUNTERS,
    KIND_SAMPLES,
    KIND_GPU,
    KIND_IO,
    KIND_ACCOUNTING
} SourceKind;

/* Returns the kind's name, or NULL for a value past the last kind. */
const char *kind_name(SourceKind kind);

/*
 * Why a source does not hold the whole of a job that ran to its end. The worst reason comes first.
 * A reader records one with writer_incomplete(), and analysis/completeness.h reads it back.
 */
typedef enum {
    INCOMPLETE_FAILED,        /* the job crashed, was killed or exited with an error */
    INCOMPLETE_MISSING_RANKS, /* some ranks left no measurements */
    INCOMPLETE_TRUNCATED,     /* a file ends before its data does */
    INCOMPLETE_DAMAGED,       /* a part of a file could not be read and was left out */
    INCOMPLETE_UNRECORDED, /* the tool ran out of room, or kept a part in a form that is not read */
    INCOMPLETE_REASON_COUNT
} IncompleteReason;

/* The code of the warning under which the reason is stored. */
const char *incomplete_code(IncompleteReason reason);

/* Where a thread's time goes. A tool may add categories of its own, by name. */
typedef enum {
    CATEGORY_BINARY,
    CATEGORY_MPI,
    CATEGORY_OMP,
    CATEGORY_MATH,
    CATEGORY_SYSTEM,
    CATEGORY_PTHREAD,
    CATEGORY_IO,
    CATEGORY_STRING,
    CATEGORY_MEMORY,
    CATEGORY_OTHERS,
    CATEGORY_COUNT
} Category;

const char *category_name(Category category);

/* MAQAO's category for Intel's threading library, which is not among the ten above. */
#define CATEGORY_TBB "TBB"

/* The category that a reader gives to the idle loop of a processor. */
#define CATEGORY_IDLE "Idle"

/* Returns the category with that name, in any letter case, or CATEGORY_COUNT if there is none. */
Category category_named(const char *name);

/* What a node of a call path is. */
typedef enum {
    CODE_TYPE_FUNCTION,
    CODE_TYPE_REGION,
    CODE_TYPE_LOOP,
    CODE_TYPE_PARALLEL, /* a parallel region, which every thread of a team runs */
    CODE_TYPE_PROGRAM,  /* a tool's own root, whose self time is all uninstrumented code */
} CodeType;

const char *code_type_name(CodeType type);

/* Returns the type with that name, or CODE_TYPE_FUNCTION for an unknown name. */
CodeType code_type_named(const char *name);

/* The tid under which a profile of a whole machine has the time of its idle processors. */
enum { IDLE_TASK = 0 };

/* The library that a call belongs to. Only FAMILY_MPI counts as a rank's MPI time. */
typedef enum {
    FAMILY_MPI,
    FAMILY_MPIIO,
    FAMILY_POSIX,
    FAMILY_OPENMP,
    FAMILY_GPU,    /* a call into a GPU's runtime */
    FAMILY_KERNEL, /* time on the GPU itself */
    FAMILY_OTHER
} CallFamily;

const char *family_name(CallFamily family);

typedef enum {
    ROLE_SEND,
    ROLE_RECEIVE,
    ROLE_WAIT,
    ROLE_COLLECTIVE,
    ROLE_STARTUP,
    ROLE_READ,
    ROLE_WRITE,
    ROLE_OTHER
} CallRole;

CallRole call_role(const char *name, CallFamily family);
const char *role_name(CallRole role);

/* Sections of the table `property`. */
#define SECTION_EXPERIMENT "experiment" /* the rows of the Experiment Summary, by heading */
#define SECTION_EXECUTABLE "executable"
#define SECTION_ENVIRONMENT "environment"
#define SECTION_TOOL "tool" /* remarks on how the tool measured, shown under About */

/*
 * The kind of value that a property holds. The reader states it, and --redact relies on it rather
 * than on the property's heading.
 */
typedef enum {
    CONTENT_PRIVATE,   /* anything else, such as a comment */
    CONTENT_TECHNICAL, /* a description of hardware, software or the measurement */
    CONTENT_PATH,
    CONTENT_FLAGS, /* compiler flags */
    CONTENT_HOST,
    CONTENT_GROUP, /* a group of users */
    CONTENT_COUNT
} PropertyContent;

const char *content_name(PropertyContent content);

/* Keys of SECTION_EXPERIMENT that more than one tool can give. */
#define PROPERTY_ACCOUNT "Account"
#define PROPERTY_ARCHITECTURE "Architecture"
#define PROPERTY_COMPILER "Compilation Options"
#define PROPERTY_CPU "Model Name"
#define PROPERTY_OS "OS Version"
#define PROPERTY_STATE "Job State"

#endif
