/* Sets up the state of the whole process: signals, the allocators and the standard descriptors. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

/*
 * Call this first. It also repairs what cron or a launcher may have left behind, such as closed
 * descriptors or an ignored SIGCHLD.
 */
void process_prepare(void);

/*
 * Makes a closed pipe a write error instead of a fatal signal, so that printing a warning cannot
 * end the command.
 */
void process_outlive_pipes(void);

#endif
