#include "base/safe_open.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <linux/magic.h>
#include <pwd.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/list.h"
#include "base/span.h"

enum { LINK_LIMIT = 40, GROUP_LIMIT = 1024, USER_RECORD_SIZE = 1 << 14 };

/* Represents an arbitrary user, who owns no file and is in no group. */
#define ANYONE ((uid_t)-1)

/* The state of a walk along a path. */
typedef struct {
    Pool *pool;
    int folder;              /* the folder reached so far */
    const char *rest;        /* the part of the path that is not yet resolved */
    int links;               /* the number of symbolic links followed so far */
    LIST(uid_t) link_owners; /* the untrusted users who own those links */
    bool is_refused;         /* this module denied access, not the system */
} Walk;

/* In a user namespace, root's files appear under another uid, so the owner of / counts as root. */
static bool is_trusted(uid_t user)
{
    struct stat root;
    return user == geteuid() || user == 0 || (stat("/", &root) == 0 && user == root.st_uid);
}

static bool is_in_group(uid_t user, gid_t group)
{
    struct passwd record, *found = NULL;
    char strings[USER_RECORD_SIZE];
    gid_t groups[GROUP_LIMIT];
    int count = GROUP_LIMIT;
    getpwuid_r(user, &record, strings, sizeof strings, &found);
    if (!found || getgrouplist(found->pw_name, found->pw_gid, groups, &count) < 0)
        return false;
    for (int i = 0; i < count; i++)
        if (groups[i] == group)
            return true;
    return false;
}

/* Goes by way of /proc, because fgetxattr() does not take an O_PATH descriptor. */
static bool has_acl(Pool *pool, int descriptor)
{
    const char *path = pool_printf(pool, "/proc/self/fd/%d", descriptor);
    return getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
}

/*
 * Whether the user has the permission `right` (S_IROTH or S_IXOTH) on the file. The owner always
 * counts as having it, since an owner can change the mode. If the file has an access control list,
 * the mode does not show who else has the permission, so nobody else counts as having it.
 */
static bool has_right(Pool *pool, uid_t user, int descriptor, mode_t right)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (status.st_uid == user)
        return true;
    mode_t needed = is_in_group(user, status.st_gid) ? right << 3 : right;
    return (status.st_mode & needed) && !has_acl(pool, descriptor);
}

static bool require(Walk *walk, bool is_allowed)
{
    walk->is_refused |= !is_allowed;
    return is_allowed;
}

static bool link_owners_have_right(Walk *walk, int descriptor, mode_t right)
{
    EACH (user, walk->link_owners)
        if (!require(walk, has_right(walk->pool, *user, descriptor, right)))
            return false;
    return true;
}

/* A hard link has no owner of its own, so it counts as made by whoever may write in its folder. */
static bool allows_hard_links(Walk *walk, int descriptor)
{
    struct stat file, folder;
    if (fstat(descriptor, &file) != 0 || fstat(walk->folder, &folder) != 0)
        return false;
    if (!S_ISREG(file.st_mode) || file.st_nlink < 2)
        return true;
    uid_t writer = folder.st_mode & S_IWOTH ? ANYONE : folder.st_uid;
    return require(walk, is_trusted(writer) || has_right(walk->pool, writer, descriptor, S_IROTH));
}

/* Closes the descriptor without changing errno, and returns -1. */
static int discard(int descriptor)
{
    int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

static bool enter(Walk *walk, int folder)
{
    discard(walk->folder);
    walk->folder = folder;
    return folder >= 0;
}

static bool start_at(Walk *walk, const char *folder)
{
    return enter(walk, open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC));
}

/* Puts the link's target before the rest of the path. `link` is an O_PATH descriptor. */
static bool follow(Walk *walk, int link)
{
    struct stat status;
    char target[PATH_MAX];
    ssize_t length = readlinkat(link, "", target, sizeof target);
    if (length <= 0 || fstat(link, &status) != 0)
        return false;
    if (++walk->links > LINK_LIMIT) {
        errno = ELOOP;
        return false;
    }
    if (!is_trusted(status.st_uid))
        PUSH(walk->pool, walk->link_owners, status.st_uid);
    walk->rest = pool_printf(walk->pool, "%.*s%s", (int)length, target, walk->rest);
    return target[0] != '/' || start_at(walk, "/");
}

static bool is_link(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISLNK(status.st_mode);
}

/* A link such as /proc/self/fd/0 leads to an open file, which only the kernel can find. */
static bool is_in_proc(int descriptor)
{
    struct statfs system;
    return fstatfs(descriptor, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

/*
 * Opens a name in the current folder. For a link, returns an O_PATH descriptor of the link itself.
 */
static int open_name(Walk *walk, const char *name, int flags)
{
    int descriptor = openat(walk->folder, name, flags | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0 && (errno == ELOOP || errno == ENOTDIR)) {
        int cause = errno;
        descriptor = openat(walk->folder, name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
        errno = cause;
        if (descriptor >= 0 && !is_link(descriptor))
            return discard(descriptor);
    }
    if (descriptor < 0 || !is_link(descriptor) || !is_in_proc(descriptor))
        return descriptor;
    close(descriptor);
    return require(walk, !walk->link_owners.count) ? openat(walk->folder, name, flags | O_CLOEXEC)
                                                   : -1;
}

/* Merely opening a device can have an effect, so another user's link may not lead to one. */
static bool is_harmless_to_open(Walk *walk, const char *name)
{
    struct stat status;
    return !walk->link_owners.count ||
           fstatat(walk->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
           require(walk, !S_ISCHR(status.st_mode) && !S_ISBLK(status.st_mode));
}

/* A path that ends in a slash has "." as its last name. */
static const char *take_name(Walk *walk)
{
    const char *start = walk->rest + strspn(walk->rest, "/");
    walk->rest = start + strcspn(start, "/");
    return *start ? span_copy(walk->pool, span_between(start, walk->rest)) : ".";
}

static int walk_path(Walk *walk, int flags)
{
    for (;;) {
        const char *name = take_name(walk);
        bool is_last = !walk->rest[0];
        if (!link_owners_have_right(walk, walk->folder, S_IXOTH) ||
            !is_harmless_to_open(walk, name))
            return -1;
        int next = open_name(walk, name, is_last ? flags : O_PATH | O_DIRECTORY);
        if (next < 0)
            return -1;
        if (is_link(next)) {
            bool is_followed = follow(walk, next);
            discard(next);
            if (!is_followed)
                return -1;
        } else if (!is_last) {
            enter(walk, next);
        } else {
            return link_owners_have_right(walk, next, S_IROTH) && allows_hard_links(walk, next)
                       ? next
                       : discard(next);
        }
    }
}

static int open_with_flags(const char *path, int flags, Error *error)
{
    Walk walk = {.pool = pool_new(), .folder = -1, .rest = path};
    errno = ENOENT; /* for an empty path */
    int descriptor =
        path[0] && start_at(&walk, path[0] == '/' ? "/" : ".") ? walk_path(&walk, flags) : -1;
    if (walk.is_refused)
        fail(error,
             "%s was left alone: another user could have linked it to a file that is closed to "
             "them. If you mean that file, name it by its own path, or name a copy.",
             path);
    else if (descriptor < 0)
        fail(error, "cannot read %s: %s.", path, strerror(errno));
    discard(walk.folder);
    pool_free(walk.pool);
    return descriptor;
}

int safe_open(const char *path, OpenKind kind, Error *error)
{
    static const int flags[] = {[OPEN_FILE] = O_NONBLOCK, [OPEN_FOLDER] = O_DIRECTORY};
    struct stat status;
    int descriptor = open_with_flags(path, O_RDONLY | O_NOCTTY | flags[kind], error);
    if (descriptor < 0 || kind != OPEN_FILE ||
        (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)))
        return descriptor;
    fail(error, "cannot read %s: it is not a plain file.", path);
    return discard(descriptor);
}

bool safe_stat(const char *path, struct stat *status, Error *error)
{
    int descriptor = open_with_flags(path, O_PATH, error);
    if (descriptor < 0)
        return false;
    bool is_known =
        fstat(descriptor, status) == 0 || fail(error, "cannot read %s: %s.", path, strerror(errno));
    close(descriptor);
    return is_known;
}
