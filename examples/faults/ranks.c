/*
 * Two faults of an MPI program, each with its remedy.
 *
 *     mpicc -O2 -g -fno-omit-frame-pointer -o ranks ranks.c
 *     mpirun -n 2 ./ranks uneven [mended]
 *     mpirun -n 8 ./ranks master [mended]
 */
#include <mpi.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>

__attribute__((noinline)) static double sweep(double x, long cells)
{
    for (long i = 0; i < cells; i++)
        x = 0.999 * x + 0.001;
    return x;
}

/* Rank 0 has three times the cells of any other. */
static void uneven(int rank, int ranks, bool mended)
{
    const long cells = 20000000;
    long own = mended ? cells / ranks : cells / (ranks + 2) * (rank == 0 ? 3 : 1);
    double residual = 0;
    for (int step = 0; step < 100; step++) {
        residual = sweep(residual, own);
        MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
}

/* This work is a sleep, so that eight ranks need no eight cores. */
static void work(int milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000L}, NULL);
}

static void serve(int workers, int items_in_task)
{
    for (int items = 2400; workers > 0; items -= items_in_task) {
        MPI_Status status;
        int task = items > 0 ? items_in_task : 0;
        MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
        work(2);
        MPI_Send(&task, 1, MPI_INT, status.MPI_SOURCE, 0, MPI_COMM_WORLD);
        workers -= task == 0;
    }
}

/* The master needs half as long to hand out an item as a worker does to finish it. */
static void master(int rank, int ranks, bool mended)
{
    if (rank == 0)
        serve(ranks - 1, mended ? 8 : 1);
    for (int task = rank; task > 0; work(4 * task)) {
        MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
        MPI_Recv(&task, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

int main(int count, char **words)
{
    int rank, ranks;
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (count > 1 && strcmp(words[1], "master") == 0)
        master(rank, ranks, count > 2);
    else
        uneven(rank, ranks, count > 2);
    MPI_Finalize();
    return 0;
}
