/* Reads the small files of /proc and /sys, and the clock. */
#ifndef RECORD_PROC_H
#define RECORD_PROC_H

#include "base/number.h"

/*
 * Returns the first 64 kB of a file, trimmed of white space. The result is empty if the file cannot
 * be read.
 */
Span proc_read(Pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);

/* Does what proc_read() does, from the start of a file that is already open. */
Span proc_reread(Pool *pool, int descriptor);

/* Returns the value in the line "KEY: VALUE", or an empty span if there is no such line. */
Span proc_value(Span text, const char *key);

/* Returns the number at the start of a key's value, or MISSING. */
double proc_number(Span text, const char *key);

/* Returns the word at this index, counted from 0, as a number, or MISSING. */
double proc_column(Span text, size_t index);

/*
 * Returns the fields of /proc/PID/stat that follow the name. The first of them is the state, which
 * is field 3 in proc(5).
 */
Span proc_stat_fields(Pool *pool, int pid);

/* Returns the seconds on a monotonic clock. */
double steady_seconds(void);

/* Returns the CPU time of a process, or MISSING if it is gone. A pid of 0 means this process. */
double cpu_seconds_of(int pid);

#endif
