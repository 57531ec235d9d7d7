#include "store/write/gpu.h"

GpuActivity gpu_activity(GpuKind kind, const char *name)
{
    return (GpuActivity){kind,    name,    MISSING, MISSING, MISSING, MISSING,
                         MISSING, MISSING, MISSING, MISSING, MISSING};
}

static const char *role_of(const GpuActivity *activity)
{
    static const struct {
        GpuKind kind;
        const char *patterns, *role;
    } roles[] = {
        {GPU_COPY, "*memset*|*fill*", "fill"},
        {GPU_COPY, "*HtoD*|*HtoA*|*Host*to*Device*|*Host*to*Array*", "to-device"},
        {GPU_COPY, "*DtoH*|*AtoH*|*Device*to*Host*|*Array*to*Host*", "to-host"},
        {GPU_COPY, "*[DAP]to[DAP]*|*Device*to*Device*|*Peer*|*Array*", "on-device"},
        {GPU_CALL, "*Synchronize*|@CUDA_HOST_IDLE|hsa_signal_wait*", "synchronise"},
        {GPU_CALL, "*Launch*", "launch"},
        {GPU_CALL, "*Memcpy*|*_copy*|cublas[GS]etMatrix*|cublas[GS]etVector*", "copy"},
        {GPU_CALL, "*alloc*|*Free*", "allocate"},
    };
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (roles[i].kind == activity->kind && matches_any(activity->name, roles[i].patterns))
            return roles[i].role;
    return NULL;
}

static bool is_call_of(const GpuActivity *activity, const char *prefix)
{
    return activity->kind == GPU_CALL && span_starts(span_of(activity->name), prefix);
}

void gpu_write(Writer *writer, GpuActivities activities, const double *listed)
{
    static const char *const kinds[GPU_KINDS] = {"kernel", "copy", "call", "range"};
    /* HIP calls HSA, so its time already includes that of HSA. */
    bool has_hip = false;
    EACH (activity, activities)
        has_hip |= is_call_of(activity, "hip");
    double sums[GPU_KINDS] = {0};
    EACH (activity, activities)
        if (!has_hip || !is_call_of(activity, "hsa_"))
            sums[activity->kind] += known_or(activity->seconds, 0);

    EACH (it, activities) {
        bool is_inner = has_hip && is_call_of(it, "hsa_");
        double share = ratio(it->seconds, sums[it->kind]) * (listed ? listed[it->kind] : 1);
        writer_put(
            writer,
            "gpu_activity(id, kind, name, role, calls, seconds, percent, median_seconds,"
            " min_seconds, max_seconds, deviation_seconds, device_seconds, bytes, median_bytes)",
            VALUES(NUMBER(it - activities.items + 1), TEXT(kinds[it->kind]), TEXT(it->name),
                   TEXT(is_inner ? "inner" : role_of(it)), NUMBER(it->calls), NUMBER(it->seconds),
                   NUMBER(is_inner ? MISSING : 100 * share), NUMBER(it->median_seconds),
                   NUMBER(it->min_seconds), NUMBER(it->max_seconds), NUMBER(it->deviation_seconds),
                   NUMBER(it->device_seconds), NUMBER(it->bytes), NUMBER(it->median_bytes)));
    }
}

/*
 * Only events name the individual kernels, but some ranks may have no events. So events are used
 * only if they account for all kernel launches.
 */
static const char activities_query[] =
    "WITH event AS ("
    " SELECT call.id, name, family, sum(calls + 0.0) AS calls, sum(seconds) AS seconds,"
    "  min(min_seconds) AS low, max(max_seconds) AS high"
    " FROM call JOIN event_total AS t ON t.source = ?1 AND t.call = call.id"
    " WHERE call.source = ?1 AND family IN ('gpu', 'kernel') GROUP BY call.id),"
    " total AS ("
    " SELECT call.id, name, family, calls, seconds, bytes"
    " FROM call JOIN call_total AS t ON t.source = ?1 AND t.region = 0 AND t.call = call.id"
    " WHERE call.source = ?1 AND family IN ('gpu', 'kernel')),"
    " choice AS (SELECT (SELECT total(calls) FROM event WHERE family = 'kernel')"
    "  >= (SELECT total(calls) FROM total WHERE family = 'kernel') AS by_name)"
    " SELECT 1, name, calls, seconds, low, high, NULL FROM event, choice"
    " WHERE family = 'kernel' AND by_name"
    " UNION ALL"
    " SELECT t.family = 'kernel', t.name, t.calls, t.seconds, low, high, nullif(bytes, 0)"
    " FROM total AS t CROSS JOIN choice LEFT JOIN event AS e ON e.id = t.id AND e.calls = t.calls"
    " WHERE t.family = 'gpu' OR NOT by_name";

void gpu_write_from_calls(Writer *writer)
{
    GpuActivities activities = {0};
    Values source = VALUES(NUMBER(writer->id));
    EACH_ROW (row, writer->store, activities_query, source) {
        GpuActivity it = gpu_activity(query_id(&row, 0) ? GPU_KERNEL : GPU_CALL, NULL);
        query_read(&row, 1, writer->pool, TEXTS(&it.name),
                   NUMBERS(&it.calls, &it.seconds, &it.min_seconds, &it.max_seconds, &it.bytes));
        PUSH(writer->pool, activities, it);
    }
    if (!activities.count)
        return;
    gpu_write(writer, activities, NULL);
    writer_measure(writer, MEASURE_GPU_PROCESSES,
                   store_number(writer->store,
                                "SELECT max(processes) FROM call JOIN call_total AS t"
                                " ON t.source = ?1 AND t.region = 0 AND t.call = call.id"
                                " WHERE call.source = ?1 AND family IN ('gpu', 'kernel')",
                                source));
}
