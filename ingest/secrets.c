#include "ingest/secrets.h"

static const char performance_names[] =
    "OMP_*|GOMP_*|KMP_*|MKL_*|OPENBLAS_*|BLIS_*|SLURM_*|PBS_*|LSB_*|SGE_*|COBALT_*|FLUX_JOB_*|"
    "OMPI_*|MPICH_*|MPI_*|MPIR_*|I_MPI_*|MV2_*|MVP_*|MP_*|PMI_*|HCOLL_*|UCX_*|UCC_*|FI_*|"
    "PSM*_*|NCCL_*|CUDA_*|HIP_*|HSA_*|ROCR_*|IPM_*|PAPI_*|CRAY_*|CRAYPE_*|PE_*|HUGETLB_*|"
    "MALLOC_*|HDF5_*|ROMIO_*|FORT_*|GFORTRAN_*|LD_*|PATH|LIBRARY_PATH|MODULEPATH|"
    "LOADEDMODULES|_LMFILES_|CC|CXX|FC|CFLAGS|CXXFLAGS|FFLAGS|FCFLAGS|LDFLAGS|TMPDIR";

static const char secret_names[] =
    "*KEY*|*TOKEN*|*PASSW*|*PASSPH*|*PASS|*_PASS_*|*PWD*|*PROXY*|*SECRET*|*CRED*|*AUTH*|"
    "*COOKIE*|*JWT*|*LICENSE*|*PRECONDITION_TRANSPORTS*";

/* A launcher passes other variables on inside its own, as in SLURM_EXPORT_ENV=ALL,API_TOKEN=x. */
static bool holds_secret(const char *value)
{
    for (const char *at = value; *at; at += *at != '\0') {
        size_t length = strcspn(at, "=,;:/ \t\n");
        char name[128] = {0};
        memcpy(name, at, length < sizeof name ? length : sizeof name - 1);
        at += length;
        if (*at == '=' && matches_any(name, secret_names))
            return true;
    }
    const char *address = strstr(value, "://");
    return address && strchr(address, '@'); /* a login, as in https://me:password@host */
}

static bool is_safe(const char *name, const char *value)
{
    return matches_any(name, performance_names) && !matches_any(name, secret_names) &&
           !holds_secret(value);
}

void store_variable(Writer *writer, const IngestOptions *options, const char *assignment)
{
    size_t length = strcspn(assignment, "=\n");
    if (!length || assignment[length] != '=')
        return;
    const char *name = span_copy(writer->pool, (Span){assignment, length});
    const char *value = assignment + length + 1;
    writer_variable(writer, name, options->keep_environment || is_safe(name, value) ? value : NULL);
}
