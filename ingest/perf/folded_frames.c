#include "ingest/perf/folded_frames.h"

#include "ingest/perf/script_line.h"
#include "ingest/perf/words.h"

/* Without a line number, only the file type tells a source location from a C++ argument list. */
static bool is_script_or_library(Span file)
{
    return span_ends(file, ".py") || span_ends(file, ".pyx") || span_ends(file, ".so") ||
           span_find(file, ".so.") || (span_starts(file, "<") && span_ends(file, ">"));
}

/* py-spy writes "NAME (FILE:LINE)", or "NAME (FILE)" where it has or wants no line. */
static bool read_place(Span name, FoldedFrame *folded)
{
    const char *open = span_ends(name, ")") ? span_find(name, " (") : NULL;
    if (!open)
        return false;
    Span file = span_between(open + strlen(" ("), span_end(name) - 1);
    const char *colon = memrchr(file.at, ':', file.length);
    int64_t line = 0;
    if (colon && parse_integer(span_between(colon + 1, span_end(file)), &line))
        file = span_between(file.at, colon);
    else if (!is_script_or_library(file))
        return false;
    Span symbol = span_between(name.at, open);
    folded->frame.symbol = span_starts(symbol, "0x") ? (Span){0} : symbol;
    folded->frame.object = file;
    folded->line = line > 0 ? line : 0;
    return true;
}

/* A frame without a name is "[unknown]" or its object in brackets; DTrace writes OBJECT`NAME. */
FoldedFrame folded_frame(Span name, bool is_in_kernel)
{
    FoldedFrame folded = {.frame.is_kernel = take_suffix(&name, "_[k]") || is_in_kernel};
    Frame *frame = &folded.frame;
    frame->is_inlined = take_suffix(&name, "_[i]");
    take_suffix(&name, "_[j]");
    const char *tick = memchr(name.at, '`', name.length);
    if (span_is(name, "[unknown]") || span_starts(name, "[Missed ") || read_place(name, &folded))
        return folded;
    if (name.length > 2 && span_starts(name, "[") && span_ends(name, "]")) {
        set_perf_object(frame, span_before(span_after(name, 1), 1));
    } else if (tick && !memchr(name.at, ' ', (size_t)(tick - name.at))) {
        set_perf_object(frame, span_between(name.at, tick));
        frame->symbol = span_between(tick + 1, span_end(name));
    } else {
        frame->symbol = span_trim(name);
    }
    return folded;
}

/* stackcollapse-perf writes COMMAND-PID/TID. */
static bool read_perf_thread(Span root, FoldedThread *thread)
{
    const char *dash = memrchr(root.at, '-', root.length);
    Span pid, tid = dash ? span_between(dash + 1, span_end(root)) : (Span){0};
    if (!span_split(&tid, '/', &pid) || !is_digits(tid) || !(is_digits(pid) || span_is(pid, "?")))
        return false;
    *thread = (FoldedThread){
        .pid = parse_number(pid), .tid = parse_number(tid), .name = span_between(root.at, dash)};
    return true;
}

/* py-spy's --subprocesses writes process PID:"COMMAND LINE", for the process and its ancestors. */
static bool take_python_process(Span *stack, FoldedThread *thread)
{
    if (!span_starts(*stack, "process "))
        return false;
    Span rest = span_after(*stack, strlen("process ")), pid;
    span_split(&rest, ':', &pid);
    const char *end = is_digits(pid) && span_starts(rest, "\"") ? span_find(rest, "\";") : NULL;
    if (!end)
        return false;
    thread->pid = thread->tid = parse_number(pid);
    *stack = span_between(end + strlen("\";"), span_end(*stack));
    return true;
}

/* py-spy's --threads writes "thread (TID)" or "thread (TID): NAME". */
static bool read_python_thread(Span root, FoldedThread *thread)
{
    if (!span_starts(root, "thread ("))
        return false;
    Span rest = span_after(root, strlen("thread (")), tid;
    span_split(&rest, ')', &tid);
    if (is_digits(tid))
        thread->tid = parse_number(tid);
    return is_digits(tid);
}

FoldedThread take_folded_thread(Span *stack)
{
    FoldedThread thread = {.pid = MISSING, .tid = MISSING};
    while (take_python_process(stack, &thread))
        continue;
    Span rest = *stack, root;
    span_split(&rest, ';', &root);
    if (rest.at && (read_python_thread(root, &thread) || read_perf_thread(root, &thread)))
        *stack = rest;
    return thread;
}

bool is_stack_delimiter(Span name)
{
    return span_is(name, "-");
}

static bool enters_kernel(Span name)
{
    static const char *const starts[] = {
        "entry_SYSCALL",
        "asm_exc_",
        "asm_sysvec_",
        "asm_common_interrupt",
        "system_call_fastpath",
        "system_call_common",
        "apic_timer_interrupt",
        "ret_from_fork",
        "secondary_startup_64",
        "common_startup_64",
        "el0t_64_",
        "el0_sync",
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (span_starts(name, starts[i]))
            return true;
    return span_is(name, "page_fault") || span_is(name, "async_page_fault") ||
           is_stack_delimiter(name);
}

/* Folding tools mark kernel frames only on request, but Linux has few entry points to look for. */
const char *start_of_kernel(Span stack)
{
    for (Span rest = stack, name; span_split(&rest, ';', &name);)
        if (enters_kernel(name) || (name.at == stack.at && is_idle_task(name)))
            return name.at;
    return NULL;
}

/*
 * A program may have its own function called schedule, so that name counts only if the kernel's
 * scheduler functions follow it.
 */
const char *start_of_scheduler(Span stack)
{
    const char *start = NULL;
    for (Span rest = stack, name; span_split(&rest, ';', &name);) {
        take_suffix(&name, "_[k]");
        if (span_is(name, "__schedule") || span_starts(name, "finish_task_switch") ||
            span_is(name, "__switch_to"))
            return start ? start : name.at;
        start = span_is(name, "schedule") ? name.at : NULL;
    }
    return NULL;
}
