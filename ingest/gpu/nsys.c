/* The summaries of Nsight Systems: `nsys stats` as CSV or in columns, to files or to a terminal. */
#include "ingest/gpu/gpu.h"

#include <ctype.h>

#include "ingest/gpu/aligned.h"
#include "ingest/gpu/tables.h"

#define TOTAL_TIME                                                                      \
    "total time ns|total time us|total time ms|total time sec|total time s|total time|" \
    "time ns|total proj time ns|total proj time us|total proj time ms|total proj time sec"
#define TOTAL_SIZE "total|total b|total kb|total mb|total gb|total kib|total mib|total gib"
#define WANTED                                                                                \
    TOTAL_TIME "|" TOTAL_SIZE " & instances|num calls|calls|count|operations|range instances" \
               " & name|operation|range & time %|operation|operations|style"

static bool has(const Csv *csv, const char *names)
{
    return csv_column(csv, names) != NOT_FOUND;
}

/* Calls into the operating system, Vulkan and OpenACC have tables with the same heading. */
static bool is_cuda_call(Span name)
{
    bool is_driver = span_starts(name, "cu") && isupper((unsigned char)name.at[2]);
    return is_driver || matches_any(name.at, "cuda*|cublas*|cudnn*|cufft*|cusparse*|cusolver*");
}

static GpuKind classify(const Csv *csv, const char *report, Span *name)
{
    (void)report;
    const char *category = csv_text(csv, csv_column(csv, "category"));
    if (category)
        return same(category, "CUDA_API")      ? GPU_CALL
               : same(category, "CUDA_KERNEL") ? GPU_KERNEL
                                               : GPU_COPY;
    if (has(csv, "range")) {
        if (span_starts(*name, ":") && name->length > 1) /* the default domain has no name */
            *name = span_after(*name, 1);
        return GPU_RANGE;
    }
    if (has(csv, "operation|operations"))
        return GPU_COPY;
    if (has(csv, "num calls|calls"))
        return is_cuda_call(*name) ? GPU_CALL : GPU_NOTHING;
    /* The table of MPI calls has a kernel table's heading, and one column more. */
    return has(csv, "instances") && !has(csv, "source|pid") ? GPU_KERNEL : GPU_NOTHING;
}

static const GpuDialect nsys = {
    .tool = "Nsight Systems",
    .wanted = WANTED,
    .reports =
        "cuda_api_sum*|cuda_api_gpu_sum*|cuda_gpu_sum*|cuda_gpu_kern_*sum*|"
        "cuda_gpu_mem_*_sum*|nvtx_sum*|nvtx_pushpop_sum*|nvtx_startend_sum*|"
        "nvtx_gpu_proj_sum*|osrt_sum*|openmp_sum|openacc_sum|mpi_event_sum|"
        "cudaapisum|apigpusum*|gpusum*|gpukern*sum*|gpumem*sum|nvtxsum|nvtxppsum|nvtxsesum|osrtsum|"
        "openmpevtsum|openaccsum",
    .remedy = "Profile with `nsys profile --trace=cuda,nvtx`, and export with "
              "`nsys stats --format csv --output . REPORT.nsys-rep`.",
    .classify = classify,
};

static const char *variety_of(Span head)
{
    static const struct {
        const char *wanted, *variety;
    } varieties[] = {
        {"time % & category", "mixed"},
        {"style & total gpu ops", "projected ranges"},
        {"time % & range", "ranges"},
        {"time % & operation|operations", "copy times"},
        {"time % & num calls|calls", "calls"},
        {"time % & source", "MPI calls"},
        {"time % & instances", "kernels"},
        {"time % & count & std dev ns", "events"},
        {TOTAL_SIZE " & max b|max kb|max mb|max gb|max kib|max mib|max gib|maximum|maximum kib|"
                    "maximum mb",
         "copy sizes"},
    };
    if (!csv_has(head, WANTED))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(varieties); i++)
        if (csv_has(head, varieties[i].wanted))
            return varieties[i].variety;
    return NULL;
}

static const char *detect(Span head)
{
    const char *variety = variety_of(gpu_find_table(head, WANTED));
    if (variety || !span_find(head, "--  --"))
        return variety;
    Pool *pool = pool_new();
    Span headings = aligned_headings(pool, head), first;
    variety = variety_of(headings);
    if (variety && span_split(&headings, '\n', &first) && headings.length)
        variety = GPU_ALL_TABLES;
    pool_free(pool);
    return variety;
}

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    return gpu_joins(&nsys, pool, bundle, file, options);
}

static const char *job_name(Pool *pool, const Input *file)
{
    return gpu_job_name(&nsys, pool, file);
}

static bool read_tables(Reading *reading)
{
    return gpu_read(&nsys, reading);
}

const Reader nsys_reader = {
    .name = "nsys",
    .description = "Nsight Systems summaries, from nsys stats or nsys profile --stats=true",
    .kind = KIND_GPU,
    .detect = detect,
    .landmarks = (const char *const[]){"Total Time", NULL},
    .read = read_tables,
    .joins = joins,
    .job_name = job_name,
};
