#include "store/write/locations.h"

int64_t writer_node(Writer *writer, const char *host)
{
    size_t before = writer->nodes.keys.count, id = intern(&writer->nodes, span_of(host)) + 1;
    if (id > before)
        writer_put(writer, "node(id, name)", VALUES(NUMBER(id), TEXT(host)));
    return (int64_t)id;
}

void writer_node_energy(Writer *writer, const char *host, double joules)
{
    writer_do(writer,
              "UPDATE node SET joules = max(ifnull(joules, 0), ?3) WHERE source = ?1 AND id = ?2",
              VALUES(NUMBER(writer_node(writer, host)), NUMBER(joules)));
}

ProcessRow process_row(int64_t id, double rank)
{
    return (ProcessRow){
        .id = id,
        .rank = rank,
        .pid = MISSING,
        .memory_bytes = MISSING,
        .switch_sent_bytes = MISSING,
        .switch_received_bytes = MISSING,
        .tool_log_seconds = MISSING,
        .tool_report_seconds = MISSING,
        .tool_entries = MISSING,
        .started = MISSING,
    };
}

void writer_process(Writer *writer, ProcessRow process)
{
    double node = process.host ? (double)writer_node(writer, process.host) : MISSING;
    writer_put(
        writer,
        "process(id, node, rank, pid, memory_bytes, switch_sent_bytes,"
        " switch_received_bytes, tool_log_seconds, tool_report_seconds, tool_entries, started)",
        VALUES(NUMBER(process.id), NUMBER(node), NUMBER(process.rank), NUMBER(process.pid),
               NUMBER(process.memory_bytes), NUMBER(process.switch_sent_bytes),
               NUMBER(process.switch_received_bytes), NUMBER(process.tool_log_seconds),
               NUMBER(process.tool_report_seconds), NUMBER(process.tool_entries),
               NUMBER(process.started)));
}

ThreadRow thread_row(int64_t id, int64_t process, double tid)
{
    return (ThreadRow){
        .id = id,
        .process = process,
        .tid = tid,
        .seconds = MISSING,
        .weight = MISSING,
        .samples = MISSING,
        .first_seconds = MISSING,
        .last_seconds = MISSING,
        .running_seconds = MISSING,
        .ready_seconds = MISSING,
        .asleep_seconds = MISSING,
        .sleeps = MISSING,
        .preemptions = MISSING,
        .gaps = MISSING,
        .whole_gaps = MISSING,
        .single_gaps = MISSING,
        .long_gap_seconds = MISSING,
        .sleep_intervals = MISSING,
    };
}

void writer_thread(Writer *writer, ThreadRow thread)
{
    writer_put(writer,
               "thread(id, process, tid, name, is_main, seconds, weight, samples, first_seconds,"
               " last_seconds, running_seconds, ready_seconds, asleep_seconds, sleeps, preemptions,"
               " gaps, whole_gaps, single_gaps, long_gap_seconds, sleep_intervals)",
               VALUES(NUMBER(thread.id), NUMBER(thread.process), NUMBER(thread.tid),
                      TEXT(thread.name), NUMBER(thread.is_main), NUMBER(thread.seconds),
                      NUMBER(thread.weight), NUMBER(thread.samples), NUMBER(thread.first_seconds),
                      NUMBER(thread.last_seconds), NUMBER(thread.running_seconds),
                      NUMBER(thread.ready_seconds), NUMBER(thread.asleep_seconds),
                      NUMBER(thread.sleeps), NUMBER(thread.preemptions), NUMBER(thread.gaps),
                      NUMBER(thread.whole_gaps), NUMBER(thread.single_gaps),
                      NUMBER(thread.long_gap_seconds), NUMBER(thread.sleep_intervals)));
}
