/* Reads the small files of /proc and /sys, and the clock. */
#ifndef RECORD_PROC_H
#define RECORD_PROC_H

#include "base/number.h"

/* The file's first 64 kB without white space at the ends. It is empty if it cannot be read. */
Span proc_read(Pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same from the start of a file that is open. */
Span proc_reread(Pool *pool, int descriptor);

/* The value in the line "KEY: VALUE"; empty if there is none. */
Span proc_value(Span text, const char *key);

/* The number with which that value starts; else MISSING. */
double proc_number(Span text, const char *key);

/* The word at this index, from 0, as a number; else MISSING. */
double proc_column(Span text, size_t index);

/* What a process's `stat` has after its name. The first word, its state, is field 3 in proc(5). */
Span proc_stat_fields(Pool *pool, int pid);

/* Seconds on a clock that never steps. */
double steady_seconds(void);

/* The CPU time of a process, or for 0 of this one; MISSING if it is gone. */
double cpu_seconds_of(int pid);

#endif
