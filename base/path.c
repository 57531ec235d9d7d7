#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/safe_open.h"
#include "base/span.h"

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Span path_base_span(Span path)
{
    const char *slash = path.length ? memrchr(path.at, '/', path.length) : NULL;
    return slash ? span_between(slash + 1, span_end(path)) : path;
}

const char *path_folder(Pool *pool, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : span_copy(pool, span_between(path, slash));
}

const char *path_join(Pool *pool, const char *folder, const char *name)
{
    return pool_printf(pool, "%s%s%s", folder, span_ends(span_of(folder), "/") ? "" : "/", name);
}

const char *path_extension(const char *path)
{
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return dot && dot != base ? dot + 1 : base + strlen(base);
}

const char *path_resolve(Pool *pool, const char *path)
{
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? pool_copy(pool, resolved) : path;
    free(resolved);
    return copy;
}

bool path_entries(Pool *pool, const char *folder, Strings *names, Error *error)
{
    int descriptor = safe_open(folder, OPEN_FOLDER, error);
    if (descriptor < 0)
        return false;
    struct dirent **entries = NULL;
    int count = scandirat(descriptor, ".", &entries, NULL, versionsort);
    if (count < 0)
        fail(error, "cannot read %s: %s.", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            PUSH(pool, *names, pool_copy(pool, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    close(descriptor);
    return count >= 0;
}

Strings path_list(Pool *pool, const char *folder, const char *patterns)
{
    Pool *scratch = pool_new();
    Strings all = {0}, names = {0};
    path_entries(scratch, folder, &all, &(Error){0});
    EACH (name, all)
        if (matches_any(*name, patterns))
            PUSH(pool, names, pool_copy(pool, *name));
    pool_free(scratch);
    return names;
}

void path_remove_folder(Pool *pool, const char *folder)
{
    Strings names = path_list(pool, folder, "*");
    EACH (name, names)
        unlink(path_join(pool, folder, *name));
    rmdir(folder);
}

const char *path_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : "/tmp";
}

bool path_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
