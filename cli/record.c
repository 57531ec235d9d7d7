#include "cli/job.h"
#include "cli/say.h"

static Status run(Request *request)
{
    const char *folder = request->job_folder ? request->job_folder : request->output;
    if (!folder)
        return say_misuse(request, "name a folder for the recording with -o.");
    if (!request->operands.count)
        return say_misuse(request, "name the program to run, after --.");
    Recorded recorded;
    Status status = job_run(request, folder, &recorded);
    if (status)
        return status;
    /* Only rank 0 prints messages. Under `run` no rank does, because its report says the same. */
    bool speaks = !request->job_folder && !(recorded.facts.rank > 0) && !recorded.start_error;
    if (speaks && recorded.has_saved_facts && recorded.facts.sampling_problem)
        say_warning(request, "samples are missing, because %s", recorded.facts.sampling_problem);
    if (speaks && recorded.has_saved_facts)
        say_remark(request, "recorded. `hpcbrief report %s` writes the report.",
                   recorded.job_folder);
    return job_pass_on_status(&recorded);
}

const Command record_command = {
    .name = "record",
    .operands = "-o DIR -- PROGRAM [ARGUMENT...]",
    .summary = "run a program or one MPI rank, and save its profile for later",
    .about = "Runs the program under Linux perf, and saves its samples and resource usage in DIR. "
             "`hpcbrief report DIR` reads them later, on any machine. Start this command once for "
             "each rank, with the same DIR. Earlier jobs in DIR are kept. The program keeps its "
             "input, output, signals and exit status.",
    .options = "output-folder rate source-lines keep-env join quiet",
    .examples = "  srun hpcbrief record -o job/ -- ./app input.dat\n"
                "  mpirun -n 64 hpcbrief record -o job/ -- ./app\n"
                "  hpcbrief report job/\n",
    .run = run,
    .takes_program = true,
};
