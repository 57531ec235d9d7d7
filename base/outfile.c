#include "base/outfile.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/path.h"

static bool cannot_write(const Outfile *out, Error *error)
{
    return fail(error, "cannot write %s: %s.", out->path, strerror(errno));
}

/* Blocks signals such as Ctrl-C, so that the process cannot end while a temporary name exists. */
static sigset_t hold_signals(void)
{
    sigset_t held, before;
    sigfillset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

/* A new file beside the target, made with open() so that the umask and default ACLs apply. */
static FILE *create_sibling(const Outfile *out, const char **name)
{
    const char *folder = path_folder(out->pool, out->target);
    for (unsigned attempt = 0;; attempt++) {
        *name = pool_printf(out->pool, "%s/.hpcbrief-%ld-%u", folder, (long)getpid(), attempt);
        int descriptor = open(*name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            return allocated(fdopen(descriptor, "w+"));
        if (errno != EEXIST)
            return NULL;
    }
}

static FILE *create_nameless(const Outfile *out)
{
    const char *name;
    sigset_t before = hold_signals();
    FILE *file = create_sibling(out, &name);
    if (file)
        unlink(name);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return file;
}

bool outfile_open(Outfile *out, Pool *pool, const char *path, Error *error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *out = (Outfile){.pool = pool, .path = path, .direct = exists && !S_ISREG(status.st_mode)};
    out->target = path_resolve(pool, path);
    if (exists && access(path, W_OK) != 0)
        return cannot_write(out, error);
    out->file = out->direct ? fopen(path, "we") : create_nameless(out);
    return out->file || cannot_write(out, error);
}

static bool copy(FILE *from, FILE *to)
{
    char buffer[1 << 16];
    rewind(from);
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, from)) > 0;)
        if (fwrite(buffer, 1, count, to) != count)
            return false;
    return !ferror(from) && fflush(to) == 0;
}

static bool replace_target(const Outfile *out, Error *error)
{
    const char *name;
    FILE *sibling = create_sibling(out, &name);
    if (!sibling)
        return cannot_write(out, error);
    struct stat old;
    if (stat(out->target, &old) == 0)
        fchmod(fileno(sibling), old.st_mode & 0777);
    bool written = copy(out->file, sibling);
    if (fclose(sibling) == 0 && written && rename(name, out->target) == 0)
        return true;
    cannot_write(out, error);
    unlink(name);
    return false;
}

bool outfile_commit(Outfile *out, Error *error)
{
    bool ok = (fflush(out->file) == 0 && !ferror(out->file)) || cannot_write(out, error);
    if (ok && !out->direct) {
        sigset_t before = hold_signals();
        ok = replace_target(out, error);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    outfile_discard(out);
    return ok;
}

void outfile_discard(Outfile *out)
{
    fclose(out->file);
    out->file = NULL;
}

static bool is_sibling_name(const char *name)
{
    int end = 0;
    sscanf(name, ".hpcbrief-%*[0-9]-%*[0-9]%n", &end);
    return end && !name[end];
}

void outfile_sweep(const char *folder, int seconds)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (is_sibling_name(entry->d_name) &&
            fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            status.st_mtime <= time(NULL) - seconds)
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}
