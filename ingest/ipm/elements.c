#include "ingest/ipm/elements.h"

#include "ingest/ipm/entry.h"
#include "store/write/samples/symbol.h"

static double amount_of(XmlAttributes attributes, const char *name)
{
    return parse_amount(xml_attribute(attributes, name));
}

/* Returns a copy of an attribute, or NULL if it is absent. SAX delivers an ampersand as "&#38;". */
static const char *text_of(TaskBuilder *builder, XmlAttributes attributes, const char *name)
{
    Span value = xml_attribute(attributes, name);
    if (!value.length)
        return NULL;
    char *text = span_copy(builder->task->pool, value);
    for (char *at = text; (at = strstr(at, "&#38;")); at++)
        memmove(at + 1, at + strlen("&#38;"), strlen(at + strlen("&#38;")) + 1);
    return text;
}

static Span name_of(TaskBuilder *builder, XmlAttributes attributes, const char *name)
{
    const char *text = text_of(builder, attributes, name);
    return span_of(text ? text : "");
}

static const char *content(TaskBuilder *builder)
{
    Span text = span_trim(text_span(&builder->text));
    return text.length ? span_copy(builder->task->pool, text) : NULL;
}

static ProcessTime time_of(XmlAttributes attributes)
{
    return (ProcessTime){amount_of(attributes, "nexits"), amount_of(attributes, "wtime"),
                         amount_of(attributes, "utime"),  amount_of(attributes, "stime"),
                         amount_of(attributes, "mtime"),  MISSING};
}

static void start_task(TaskBuilder *builder, XmlAttributes attributes)
{
    Task *task = builder->task;
    task->is_task = true;
    task->version = text_of(builder, attributes, "ipm_version");
    task->cookie = text_of(builder, attributes, "cookie");
    task->user = text_of(builder, attributes, "username");
    const char *group = text_of(builder, attributes, "groupname");
    task->group = group ? group : text_of(builder, attributes, "allocationname");
    task->rank = amount_of(attributes, "mpi_rank");
    task->size = amount_of(attributes, "mpi_size");
    task->started = amount_of(attributes, "stamp_init");
    task->ended = amount_of(attributes, "stamp_final");
    task->flags = amount_of(attributes, "flags");
    task->pid = amount_of(attributes, "pid");
}

static void start_taskcopy(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->is_copy = true;
    builder->task->rank = amount_of(attributes, "mpi_rank");
    builder->task->original = amount_of(attributes, "cluster_rank");
}

static void start_job(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->hosts = amount_of(attributes, "nhosts");
    builder->task->code = text_of(builder, attributes, "code");
}

static void end_job(TaskBuilder *builder)
{
    builder->task->job = content(builder);
}

static void start_host(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->system = text_of(builder, attributes, "mach_info");
}

static void end_host(TaskBuilder *builder)
{
    builder->task->host = content(builder);
}

static void start_perf(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->time = time_of(attributes);
    builder->task->gflop = amount_of(attributes, "gflop");
    builder->task->gbyte = amount_of(attributes, "gbyte");
    builder->task->threads = amount_of(attributes, "omp_num_threads");
}

static void start_module(TaskBuilder *builder, XmlAttributes attributes)
{
    Task *task = builder->task;
    const char *name = builder->region == NO_PARENT ? text_of(builder, attributes, "name") : NULL;
    if (name)
        PUSH(task->pool, task->modules, name);
    if (!same(name, "PAPI"))
        return;
    task->cpu = text_of(builder, attributes, "model_string");
    task->cores = amount_of(attributes, "cores");
    task->cpus = amount_of(attributes, "totalcpus");
    task->megahertz = amount_of(attributes, "max_mhz");
}

static void start_switch(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->sent = amount_of(attributes, "bytes_tx");
    builder->task->received = amount_of(attributes, "bytes_rx");
}

static void end_switch(TaskBuilder *builder)
{
    builder->task->adapter = content(builder);
}

static void start_cmdline(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->executable = text_of(builder, attributes, "realpath");
}

static void end_cmdline(TaskBuilder *builder)
{
    builder->task->command = content(builder);
}

/*
 * Each of these elements holds one <pre>, whose text is still in the buffer when the element ends.
 */
static void end_exec(TaskBuilder *builder)
{
    builder->task->file_type = content(builder);
}

static void end_exec_bin(TaskBuilder *builder)
{
    builder->task->libraries = content(builder);
}

static void end_env(TaskBuilder *builder)
{
    const char *assignment = content(builder);
    if (assignment)
        PUSH(builder->task->pool, builder->task->environment, assignment);
}

static void start_region(TaskBuilder *builder, XmlAttributes attributes)
{
    const char *label = text_of(builder, attributes, "label");
    PUSH(builder->task->pool, builder->task->regions,
         (IpmRegion){label ? label : "", builder->region,
                     parse_number(xml_attribute(attributes, "id")), time_of(attributes), MISSING});
    builder->region = builder->task->regions.count - 1;
}

static void end_region(TaskBuilder *builder)
{
    builder->region = builder->task->regions.items[builder->region].parent;
}

static void start_hpm(TaskBuilder *builder, XmlAttributes attributes)
{
    if (builder->region != NO_PARENT)
        builder->task->regions.items[builder->region].gflop = amount_of(attributes, "gflop");
}

static void start_counter(TaskBuilder *builder, XmlAttributes attributes)
{
    PUSH(builder->task->pool, builder->task->counters,
         (IpmCounter){builder->region, name_of(builder, attributes, "name"), MISSING});
}

static void end_counter(TaskBuilder *builder)
{
    LAST(builder->task->counters).value = parse_amount(text_span(&builder->text));
}

static void start_device(TaskBuilder *builder, XmlAttributes attributes)
{
    Task *task = builder->task;
    if (builder->region != NO_PARENT && task->regions.items[builder->region].parent == NO_PARENT &&
        span_is(xml_attribute(attributes, "name"), "node"))
        task->joules = add_known(task->joules, amount_of(attributes, "energy"));
}

static void start_func(TaskBuilder *builder, XmlAttributes attributes)
{
    PUSH(builder->task->pool, builder->task->funcs,
         (IpmFunc){builder->region, name_of(builder, attributes, "name"),
                   amount_of(attributes, "count"), MISSING, amount_of(attributes, "bytes")});
}

static void end_func(TaskBuilder *builder)
{
    LAST(builder->task->funcs).seconds = parse_amount(text_span(&builder->text));
}

static void start_ptr(TaskBuilder *builder, XmlAttributes attributes)
{
    PUSH(builder->task->pool, builder->task->kernels,
         (IpmKernel){text_of(builder, attributes, "addr")});
}

static void end_ptr(TaskBuilder *builder)
{
    const char *symbol = content(builder);
    LAST(builder->task->kernels).name = symbol ? readable_name(builder->task->pool, symbol) : NULL;
}

static void start_hash(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->has_hash = true;
    (void)attributes;
}

static void start_hent(TaskBuilder *builder, XmlAttributes attributes)
{
    EntryAttributes used = {.key = xml_attribute(attributes, "key"),
                            .call = name_of(builder, attributes, "call"),
                            .bytes = xml_attribute(attributes, "bytes"),
                            .orank = xml_attribute(attributes, "orank"),
                            .region = xml_attribute(attributes, "region"),
                            .count = xml_attribute(attributes, "count"),
                            .ptr = name_of(builder, attributes, "ptr")};
    PUSH(builder->task->pool, builder->task->hash, entry_of(&used));
}

static void end_hent(TaskBuilder *builder)
{
    entry_set_times(&LAST(builder->task->hash), text_span(&builder->text));
}

static void start_internal(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->task->log_seconds = amount_of(attributes, "log_t");
    builder->task->report_seconds = amount_of(attributes, "report_delta");
    builder->task->log_name = text_of(builder, attributes, "fname");
}

static void start_section(TaskBuilder *builder, XmlAttributes attributes)
{
    builder->section = text_of(builder, attributes, "module");
}

static void start_entry(TaskBuilder *builder, XmlAttributes attributes)
{
    PUSH(builder->task->pool, builder->task->calltable,
         (IpmWrapped){name_of(builder, attributes, "name"), builder->section});
}

/* The most frequent come first. */
static const Element elements[] = {
    {"func", start_func, end_func},
    {"hent", start_hent, end_hent},
    {"module", start_module},
    {"region", start_region, end_region},
    {"counter", start_counter, end_counter},
    {"hpm", start_hpm},
    {"task", start_task},
    {"job", start_job, end_job},
    {"host", start_host, end_host},
    {"perf", start_perf},
    {"switch", start_switch, end_switch},
    {"cmdline", start_cmdline, end_cmdline},
    {"hash", start_hash},
    {"internal", start_internal},
    {"exec", NULL, end_exec},
    {"exec_bin", NULL, end_exec_bin},
    {"env", NULL, end_env},
    {"device", start_device},
    {"ptr", start_ptr, end_ptr},
    {"taskcopy", start_taskcopy},
    {"section", start_section},
    {"entry", start_entry},
    {NULL},
};

const Element *element_named(const char *name)
{
    const Element *element = elements;
    while (element->name && (element->name[0] != name[0] || !same(element->name, name)))
        element++;
    return element;
}
