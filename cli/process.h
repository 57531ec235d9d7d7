/* What belongs to the whole process: signals, the allocators and the standard descriptors. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

/* Comes before anything else. It makes up for whatever cron or a job's launcher has left set. */
void process_prepare(void);

/* From here on a closed pipe is an error of writing, so that a warning cannot end the command. */
void process_outlive_pipes(void);

#endif
