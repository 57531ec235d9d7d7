/*
 * Writes where a job ran: its nodes, their processes and their threads. The fields are the columns
 * of the tables `process` and `thread`, which store/schema/ explains. Begin each row with
 * process_row() or thread_row(), so that what the tool does not give is missing and not zero.
 */
#ifndef STORE_WRITE_LOCATIONS_H
#define STORE_WRITE_LOCATIONS_H

#include "store/write/writer.h"

typedef struct {
    int64_t id;
    const char *host; /* NULL if it is not known */
    double rank, pid;
    double memory_bytes, switch_sent_bytes, switch_received_bytes;
    double tool_log_seconds, tool_report_seconds, tool_entries;
    double started;
} ProcessRow;

typedef struct {
    int64_t id, process;
    double tid;
    const char *name;
    bool is_main;
    double seconds, weight, samples;
    double first_seconds, last_seconds;
    double running_seconds, ready_seconds, asleep_seconds, sleeps, preemptions;
    double gaps, whole_gaps, single_gaps, long_gap_seconds, sleep_intervals;
} ThreadRow;

/* Returns the id of the node with that name, adding the node if it is new. */
int64_t writer_node(Writer *writer, const char *host);

/* Records a reading of a node's energy meter. Of several readings, the largest is kept. */
void writer_node_energy(Writer *writer, const char *host, double joules);

/*
 * Returns a row whose figures are missing. The rank may be MISSING too. If processes have ranks,
 * their ids must be in the same order.
 */
ProcessRow process_row(int64_t id, double rank);

/* Writes the process, and its node if that is new. */
void writer_process(Writer *writer, ProcessRow process);

/* Returns a row whose figures are missing. The tid may be MISSING too. */
ThreadRow thread_row(int64_t id, int64_t process, double tid);
void writer_thread(Writer *writer, ThreadRow thread);

#endif
