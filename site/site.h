/*
 * The documents of a static site, made of the same blocks as a report. All links are relative. Free
 * each document with xmlFreeDoc().
 */
#ifndef SITE_SITE_H
#define SITE_SITE_H

#include "analysis/compare/scaling.h"
#include "analysis/history/run_index.h"
#include "render/page.h"

/* Paths from the site's root. They depend on nothing but the run's id and the program's name. */
const char *site_run_path(Pool *pool, const char *id);
const char *site_program_path(Pool *pool, const char *program, const char *extension);

/* A run's usual report, with links to its program and to the index. */
xmlDoc *site_run(Run *run, const IndexRow *entry);

/*
 * `rows` must have been through run_index_judge(). `study` holds the runs of
 * run_index_scaling_study().
 */
xmlDoc *site_index(RunIndex rows, const ReportOptions *options);
xmlDoc *site_program(RunIndex rows, Runs study, ScalingKind kind);

/*
 * These are for the stylesheet "badge". They show whether the newest run of any program, or of one
 * program, is slower.
 */
xmlDoc *site_badge(RunIndex rows);
xmlDoc *site_program_badge(RunIndex rows);

#endif
