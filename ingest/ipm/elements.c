#include "ingest/ipm/elements.h"

#include "ingest/ipm/entry.h"
#include "store/write/samples/symbol.h"

static double amount_of(XmlAttributes attributes, const char *name)
{
    return parse_amount(xml_attribute(attributes, name));
}

/* Returns a copy of an attribute, or NULL if it is absent. SAX delivers an ampersand as "&#38;". */
static const char *text_of(Filling *filling, XmlAttributes attributes, const char *name)
{
    Span value = xml_attribute(attributes, name);
    if (!value.length)
        return NULL;
    char *text = span_copy(filling->task->pool, value);
    for (char *at = text; (at = strstr(at, "&#38;")); at++)
        memmove(at + 1, at + strlen("&#38;"), strlen(at + strlen("&#38;")) + 1);
    return text;
}

static Span name_of(Filling *filling, XmlAttributes attributes, const char *name)
{
    const char *text = text_of(filling, attributes, name);
    return span_of(text ? text : "");
}

static const char *content(Filling *filling)
{
    Span text = span_trim(text_span(&filling->text));
    return text.length ? span_copy(filling->task->pool, text) : NULL;
}

static ProcessTime time_of(XmlAttributes attributes)
{
    return (ProcessTime){amount_of(attributes, "nexits"), amount_of(attributes, "wtime"),
                         amount_of(attributes, "utime"),  amount_of(attributes, "stime"),
                         amount_of(attributes, "mtime"),  MISSING};
}

static void start_task(Filling *filling, XmlAttributes attributes)
{
    Task *task = filling->task;
    task->is_task = true;
    task->version = text_of(filling, attributes, "ipm_version");
    task->cookie = text_of(filling, attributes, "cookie");
    task->user = text_of(filling, attributes, "username");
    const char *group = text_of(filling, attributes, "groupname");
    task->group = group ? group : text_of(filling, attributes, "allocationname");
    task->rank = amount_of(attributes, "mpi_rank");
    task->size = amount_of(attributes, "mpi_size");
    task->started = amount_of(attributes, "stamp_init");
    task->ended = amount_of(attributes, "stamp_final");
    task->flags = amount_of(attributes, "flags");
    task->pid = amount_of(attributes, "pid");
}

static void start_taskcopy(Filling *filling, XmlAttributes attributes)
{
    filling->task->is_copy = true;
    filling->task->rank = amount_of(attributes, "mpi_rank");
    filling->task->original = amount_of(attributes, "cluster_rank");
}

static void start_job(Filling *filling, XmlAttributes attributes)
{
    filling->task->hosts = amount_of(attributes, "nhosts");
    filling->task->code = text_of(filling, attributes, "code");
}

static void end_job(Filling *filling)
{
    filling->task->job = content(filling);
}

static void start_host(Filling *filling, XmlAttributes attributes)
{
    filling->task->system = text_of(filling, attributes, "mach_info");
}

static void end_host(Filling *filling)
{
    filling->task->host = content(filling);
}

static void start_perf(Filling *filling, XmlAttributes attributes)
{
    filling->task->time = time_of(attributes);
    filling->task->gflop = amount_of(attributes, "gflop");
    filling->task->gbyte = amount_of(attributes, "gbyte");
    filling->task->threads = amount_of(attributes, "omp_num_threads");
}

static void start_module(Filling *filling, XmlAttributes attributes)
{
    Task *task = filling->task;
    const char *name = filling->region == NO_PARENT ? text_of(filling, attributes, "name") : NULL;
    if (name)
        PUSH(task->pool, task->modules, name);
    if (!same(name, "PAPI"))
        return;
    task->cpu = text_of(filling, attributes, "model_string");
    task->cores = amount_of(attributes, "cores");
    task->cpus = amount_of(attributes, "totalcpus");
    task->megahertz = amount_of(attributes, "max_mhz");
}

static void start_switch(Filling *filling, XmlAttributes attributes)
{
    filling->task->sent = amount_of(attributes, "bytes_tx");
    filling->task->received = amount_of(attributes, "bytes_rx");
}

static void end_switch(Filling *filling)
{
    filling->task->adapter = content(filling);
}

static void start_cmdline(Filling *filling, XmlAttributes attributes)
{
    filling->task->executable = text_of(filling, attributes, "realpath");
}

static void end_cmdline(Filling *filling)
{
    filling->task->command = content(filling);
}

/*
 * Each of these elements holds one <pre>, whose text is still in the buffer when the element ends.
 */
static void end_exec(Filling *filling)
{
    filling->task->file_type = content(filling);
}

static void end_exec_bin(Filling *filling)
{
    filling->task->libraries = content(filling);
}

static void end_env(Filling *filling)
{
    const char *assignment = content(filling);
    if (assignment)
        PUSH(filling->task->pool, filling->task->environment, assignment);
}

static void start_region(Filling *filling, XmlAttributes attributes)
{
    const char *label = text_of(filling, attributes, "label");
    PUSH(filling->task->pool, filling->task->regions,
         (IpmRegion){label ? label : "", filling->region,
                     parse_number(xml_attribute(attributes, "id")), time_of(attributes), MISSING});
    filling->region = filling->task->regions.count - 1;
}

static void end_region(Filling *filling)
{
    filling->region = filling->task->regions.items[filling->region].parent;
}

static void start_hpm(Filling *filling, XmlAttributes attributes)
{
    if (filling->region != NO_PARENT)
        filling->task->regions.items[filling->region].gflop = amount_of(attributes, "gflop");
}

static void start_counter(Filling *filling, XmlAttributes attributes)
{
    PUSH(filling->task->pool, filling->task->counters,
         (IpmCounter){filling->region, name_of(filling, attributes, "name"), MISSING});
}

static void end_counter(Filling *filling)
{
    LAST(filling->task->counters).value = parse_amount(text_span(&filling->text));
}

static void start_device(Filling *filling, XmlAttributes attributes)
{
    Task *task = filling->task;
    if (filling->region != NO_PARENT && task->regions.items[filling->region].parent == NO_PARENT &&
        span_is(xml_attribute(attributes, "name"), "node"))
        task->joules = add_known(task->joules, amount_of(attributes, "energy"));
}

static void start_func(Filling *filling, XmlAttributes attributes)
{
    PUSH(filling->task->pool, filling->task->funcs,
         (IpmFunc){filling->region, name_of(filling, attributes, "name"),
                   amount_of(attributes, "count"), MISSING, amount_of(attributes, "bytes")});
}

static void end_func(Filling *filling)
{
    LAST(filling->task->funcs).seconds = parse_amount(text_span(&filling->text));
}

static void start_ptr(Filling *filling, XmlAttributes attributes)
{
    PUSH(filling->task->pool, filling->task->kernels,
         (IpmKernel){text_of(filling, attributes, "addr")});
}

static void end_ptr(Filling *filling)
{
    const char *symbol = content(filling);
    LAST(filling->task->kernels).name = symbol ? readable_name(filling->task->pool, symbol) : NULL;
}

static void start_hash(Filling *filling, XmlAttributes attributes)
{
    filling->task->has_hash = true;
    (void)attributes;
}

static void start_hent(Filling *filling, XmlAttributes attributes)
{
    EntryAttributes used = {.key = xml_attribute(attributes, "key"),
                            .call = name_of(filling, attributes, "call"),
                            .bytes = xml_attribute(attributes, "bytes"),
                            .orank = xml_attribute(attributes, "orank"),
                            .region = xml_attribute(attributes, "region"),
                            .count = xml_attribute(attributes, "count"),
                            .ptr = name_of(filling, attributes, "ptr")};
    PUSH(filling->task->pool, filling->task->hash, entry_of(&used));
}

static void end_hent(Filling *filling)
{
    entry_set_times(&LAST(filling->task->hash), text_span(&filling->text));
}

static void start_internal(Filling *filling, XmlAttributes attributes)
{
    filling->task->log_seconds = amount_of(attributes, "log_t");
    filling->task->report_seconds = amount_of(attributes, "report_delta");
    filling->task->log_name = text_of(filling, attributes, "fname");
}

static void start_section(Filling *filling, XmlAttributes attributes)
{
    filling->section = text_of(filling, attributes, "module");
}

static void start_entry(Filling *filling, XmlAttributes attributes)
{
    PUSH(filling->task->pool, filling->task->calltable,
         (IpmWrapped){name_of(filling, attributes, "name"), filling->section});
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
