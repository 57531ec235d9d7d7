/*
 * Reads the statistics of rocprof, rocprofv3 and `rocpd summary`. All tables of a tool have the
 * same heading. So the kind of a row comes from a domain column, from the file's name, or failing
 * those from the row's own name.
 */
#include "ingest/gpu/gpu.h"

#include <ctype.h>

#include "base/path.h"
#include "ingest/gpu/tables.h"

#define WANTED \
    "name & calls & total duration ns|duration nsec|duration usec|duration msec|duration sec"

/* Rows that repeat another table's sum, or that are neither work nor a call. */
#define NEEDLESS                                                                           \
    "*_API|*_API_EXT|KERNEL_DISPATCH|MEMORY_COPY|MEMORY_ALLOCATION*|SCRATCH_MEMORY*|OMPT|" \
    "COUNTER_COLLECTION|<barrier packet>|Marker"
#define COPIES \
    "MEMORY_COPY_*|CopyHostTo*|CopyDeviceTo*|CopyBufferTo*|CopyImage*|FillBuffer|async-copy*"

static bool is_call(const char *name)
{
    if (strpbrk(name, "(<.") || matches_any(name, "nccl*Kernel*"))
        return false;
    return matches_any(name, "hsa_*|__hip*|nccl*") ||
           (span_starts(span_of(name), "hip") && isupper((unsigned char)name[3]));
}

static GpuKind kind_of(const char *report, const char *name)
{
    if (matches_any(report, "marker*|rocm_marker*|roctx*"))
        return GPU_RANGE;
    if (matches_any(report, "kernel*|rocm_kernel*"))
        return GPU_KERNEL;
    if (matches_any(report, "domain*|*ompt*|*allocation*|scratch*|kfd*|counter*") ||
        matches_any(name, NEEDLESS))
        return GPU_NOTHING;
    if (matches_any(report, "*copy*|*copies*") || matches_any(name, COPIES))
        return GPU_COPY;
    return matches_any(report, "*_api*|hip*|hsa*|rccl*|roc*") || is_call(name) ? GPU_CALL
                                                                               : GPU_KERNEL;
}

static GpuKind classify(const Csv *csv, const char *report, Span *name)
{
    const char *domain = csv_text(csv, csv_column(csv, "domain"));
    GpuKind kind = kind_of(domain ? domain : report, name->at);
    static const char *const descriptors[] = {" [clone .kd]", " (.kd)", ".kd"};
    for (size_t i = 0; kind == GPU_KERNEL && i < COUNT_OF(descriptors); i++)
        if (span_ends(*name, descriptors[i]))
            name->length -= strlen(descriptors[i]);
    return kind;
}

static const char *detect(Span head)
{
    head = gpu_find_table(head, WANTED);
    if (!head.length)
        return NULL;
    if (csv_has(head, WANTED " & domain"))
        return GPU_ALL_TABLES;
    if (span_find(head, "KERNEL_DISPATCH") || span_find(head, "HIP_API"))
        return "domains";
    if (span_find(head, "MEMORY_COPY_") || span_find(head, "CopyHostToDevice"))
        return "copies";
    if (span_find(head, "hsa_signal_") || span_find(head, "hsa_agent_"))
        return "HSA calls";
    if (span_find(head, "roctx"))
        return "ranges";
    return span_find(head, "hipMalloc") || span_find(head, "LaunchKernel") ? "calls" : "kernels";
}

/*
 * Whether the text has argument lists or compiler-generated names. Those show that the rows are
 * kernels, since no programmer would give a range such a name.
 */
static bool has_kernel_names(Span head)
{
    static const char *const signs[] = {
        "*)",
        "*,",
        "&)",
        "&,",
        "(int",
        "(long",
        "(unsigned",
        "(float",
        "(double",
        "void ",
        ".kd",
        "\"_Z",
        "__omp_offloading",
        "__amd_rocclr",
        "Cijk_",
        "$ck_",
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_find(head, signs[i]))
            return true;
    return false;
}

/* The original rocprof lists no ranges. Its tables are recognised by their lack of a minimum. */
static const char *infer_report(Span head, const Input *file, const char *report, Error *error)
{
    if ((*report && !same(report, "stats")) || !csv_has(head, "min ns|min nsec"))
        return report;
    const char *name = path_base(file->path), *variety = detect(head);
    if (same(variety, "ranges") ||
        (matches_any(name, "*marker*|*range*|*roctx*") && !has_kernel_names(head)))
        return "marker";
    if (!same(variety, "kernels") || matches_any(name, "*kern*") || has_kernel_names(head) ||
        span_find(head, "\n\"hip"))
        return report;
    fail(error,
         "%s may list kernels or marked ranges: rocprofv3 gives both one heading. Let its name end "
         "in _kernel_stats.csv or _marker_api_stats.csv.",
         file->name);
    return NULL;
}

static const GpuDialect rocprof = {
    .tool = "rocprof",
    .wanted = WANTED,
    .reports =
        "stats|hip_stats|hsa_stats|copy_stats|kernel_stats|kernel_dispatch_stats|"
        "memory_copy_stats|memory_allocation_stats|scratch_memory_stats|domain_stats|"
        "hip_api_stats|hsa_api_stats|rccl_api_stats|marker_api_stats|marker_stats|"
        "rocdecode_api_stats|rocjpeg_api_stats|ompt_stats|kernels_summary*|memory_copies_summary*|"
        "memory_allocations_summary*|scratch_memory_summary*|domain_summary*|hip_summary*|hsa_"
        "summary*|"
        "rccl_summary*|markers_summary*|ompt_summary*|rocdecode_summary*|rocjpeg_summary*|kfd_"
        "summary*|rocm_*_summary*",
    .remedy = "Profile with `rocprofv3 --runtime-trace --stats --output-format csv`, and name "
              "the folder that it writes.",
    .classify = classify,
    .infer_report = infer_report,
};

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    return gpu_joins(&rocprof, pool, bundle, file, options);
}

static const char *job_name(Pool *pool, const Input *file)
{
    return gpu_job_name(&rocprof, pool, file);
}

static bool read_tables(Reading *reading)
{
    return gpu_read(&rocprof, reading);
}

const Reader rocprof_reader = {
    .name = "rocprof",
    .description = "statistics CSV of rocprof and rocprofv3",
    .kind = KIND_GPU,
    .detect = detect,
    .landmarks = (const char *const[]){"DURATION (", NULL},
    .read = read_tables,
    .joins = joins,
    .job_name = job_name,
};
