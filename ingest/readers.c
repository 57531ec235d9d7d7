#include "ingest/reader.h"

#include "ingest/cube/cube.h"
#include "ingest/darshan/darshan.h"
#include "ingest/gprof/gprof.h"
#include "ingest/gpu/gpu.h"
#include "ingest/ipm/ipm.h"
#include "ingest/likwid/likwid.h"
#include "ingest/maqao/maqao.h"
#include "ingest/mpip/mpip.h"
#include "ingest/openss/openss.h"
#include "ingest/page/page.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/perf/stat/stat.h"
#include "ingest/record/reader.h"
#include "ingest/sacct/sacct.h"
#include "ingest/tau/tau.h"

/* clang-format off */
const Reader *const readers[] = {
    &record_reader,
    &perf_data_reader, /* early, because readers of text would search its bytes at length */
    &page_reader,
    &cube_reader,
    &tau_reader,
    &gprof_reader,
    &ipm_reader,
    &sacct_reader,
    &mpip_reader,
    &darshan_reader,
    &darshan_text_reader,
    &openss_reader,
    &cbtf_reader,
    &likwid_reader,
    &nsys_reader,
    &rocprof_reader,
    &maqao_reader, /* after stricter tables, and before formats without a heading */
    &stat_reader,
    &perf_report_reader,
    &perf_script_reader,
    &folded_reader,
    NULL,
};
/* clang-format on */

const Reader *reader_named(const char *name)
{
    const Reader *const *reader = readers;
    while (*reader && !same((*reader)->name, name))
        reader++;
    return *reader;
}
