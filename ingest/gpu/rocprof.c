/*
 * The statistics of rocprof and rocprofv3 --stats. All their tables have one heading, so the file's
 * name, or failing that each row's, must tell what a row is.
 */
#include "ingest/gpu/gpu.h"

#include <ctype.h>

#include "ingest/gpu/tables.h"

#define WANTED "name & calls & total duration ns"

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
    if (matches_any(report, "marker*"))
        return GPU_RANGE;
    if (matches_any(report, "kernel*"))
        return GPU_KERNEL;
    if (matches_any(report, "domain*|ompt*") || matches_any(name, NEEDLESS))
        return GPU_NOTHING;
    if (matches_any(report, "*copy*") || matches_any(name, COPIES))
        return GPU_COPY;
    return matches_any(report, "*_api_*|hip*|hsa*") || is_call(name) ? GPU_CALL : GPU_KERNEL;
}

static GpuKind classify(const Csv *csv, const char *report, Span *name)
{
    (void)csv;
    GpuKind kind = kind_of(report, name->at);
    static const char *const descriptors[] = {" [clone .kd]", " (.kd)", ".kd"};
    for (size_t i = 0; kind == GPU_KERNEL && i < COUNT_OF(descriptors); i++)
        if (span_ends(*name, descriptors[i]))
            name->length -= strlen(descriptors[i]);
    return kind;
}

static const GpuDialect rocprof = {
    .tool = "rocprof",
    .wanted = WANTED,
    .reports = "stats|hip_stats|hsa_stats|copy_stats|kernel_stats|kernel_dispatch_stats|"
               "memory_copy_stats|memory_allocation_stats|scratch_memory_stats|domain_stats|"
               "hip_api_stats|hsa_api_stats|rccl_api_stats|marker_api_stats|marker_stats|"
               "rocdecode_api_stats|rocjpeg_api_stats|ompt_stats",
    .remedy = "Profile with `rocprofv3 --runtime-trace --stats --output-format csv`, and name "
              "the folder that it writes.",
    .classify = classify,
};

static const char *detect(Span head)
{
    if (!csv_has(head, WANTED))
        return NULL;
    if (span_find(head, "KERNEL_DISPATCH") || span_find(head, "HIP_API"))
        return "domains";
    if (span_find(head, "MEMORY_COPY_") || span_find(head, "CopyHostToDevice"))
        return "copies";
    if (span_find(head, "hsa_signal_") || span_find(head, "hsa_agent_"))
        return "HSA calls";
    return span_find(head, "hipMalloc") || span_find(head, "LaunchKernel") ? "calls" : "kernels";
}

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
    .read = read_tables,
    .joins = joins,
    .job_name = job_name,
};
