/* What the name of a program says about its part in a job: does it work, or only start others? */
#ifndef STORE_CLASSIFY_PROGRAMS_H
#define STORE_CLASSIFY_PROGRAMS_H

typedef enum {
    PROGRAM_APPLICATION, /* any name that is not known */
    PROGRAM_LAUNCHER,    /* starts the ranks of a job, as mpirun and srun do */
    PROGRAM_MONITOR,     /* runs beside the job: a launcher's daemon, or a profiler */
    PROGRAM_WRAPPER,     /* runs the rest of its command line, as env and taskset do */
    PROGRAM_SHELL,       /* takes as long as other programs do: a shell, make, or sleep */
    PROGRAM_SCRIPT,      /* a file of shell commands */
    PROGRAM_INTERPRETER, /* runs the script that its arguments name */
} ProgramRole;

/* `name` is a path, a base name or a thread's name. NULL gives PROGRAM_APPLICATION. */
ProgramRole program_role(const char *name);

#endif
