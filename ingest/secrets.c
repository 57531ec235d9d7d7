#include "ingest/secrets.h"

bool variable_is_safe(const char *name)
{
    static const char performance[] =
        "OMP_*|GOMP_*|KMP_*|MKL_*|OPENBLAS_*|BLIS_*|SLURM_*|PBS_*|LSB_*|SGE_*|COBALT_*|FLUX_JOB_*|"
        "OMPI_*|MPICH_*|MPI_*|MPIR_*|I_MPI_*|MV2_*|MVP_*|MP_*|PMI_*|HCOLL_*|UCX_*|UCC_*|FI_*|PSM*_*"
        "|"
        "NCCL_*|CUDA_*|HIP_*|HSA_*|ROCR_*|IPM_*|PAPI_*|CRAY_*|CRAYPE_*|PE_*|HUGETLB_*|MALLOC_*|"
        "HDF5_*|ROMIO_*|FORT_*|GFORTRAN_*|LD_*|PATH|LIBRARY_PATH|MODULEPATH|LOADEDMODULES|_LMFILES_"
        "|"
        "CC|CXX|FC|CFLAGS|CXXFLAGS|FFLAGS|FCFLAGS|LDFLAGS|TMPDIR";
    static const char secret[] =
        "*KEY*|*TOKEN*|*PASSW*|*PASSPH*|*PASS|*_PASS_*|*PWD*|*PROXY*|*SECRET*|*CRED*|*AUTH*|"
        "*COOKIE*|*JWT*|*LICENSE*|*PRECONDITION_TRANSPORTS*";
    return matches_any(name, performance) && !matches_any(name, secret);
}

void store_variable(Writer *writer, const IngestOptions *options, const char *assignment)
{
    size_t length = strcspn(assignment, "=\n");
    if (!length || assignment[length] != '=')
        return;
    const char *name = span_copy(writer->pool, (Span){assignment, length});
    bool keep = options->keep_environment || variable_is_safe(name);
    writer_variable(writer, name, keep ? assignment + length + 1 : NULL);
}
