/* Files and paths, on Linux, on macOS and in the browser. */
#include "platform/posix.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

_Static_assert(sizeof(OsPath) >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

bool posix_join(OsPath *out, const char *folder, const char *rest)
{
    if (snprintf(out->text, sizeof out->text, "%s%s", folder, rest) < (int)sizeof out->text)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

const char *posix_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool os_file_status(const char *path, OsFileStatus *out)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *out = (OsFileStatus){
        .kind = S_ISREG(status.st_mode)   ? OS_FILE
                : S_ISDIR(status.st_mode) ? OS_FOLDER
                                          : OS_OTHER,
        .size = status.st_size,
        .written = nanoseconds(status.st_mtim),
        .changed = nanoseconds(status.st_ctim),
        .identity = status.st_ino,
        .is_generated = starts_with(path, "/proc/") || starts_with(path, "/sys/"),
    };
    return true;
}

OsFolder *os_folder_open(const char *path)
{
    return (OsFolder *)opendir(path);
}

const char *os_folder_next(OsFolder *folder)
{
    for (const struct dirent *entry = NULL; (entry = readdir((DIR *)folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    }
    return NULL;
}

void os_folder_close(OsFolder *folder)
{
    closedir((DIR *)folder);
}

bool os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool os_sync_file(FILE *file)
{
    /* EINVAL is for a pipe or the like, which has nothing to keep. */
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool os_make_executable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0;
}

bool os_real_path(const char *path, OsPath *out)
{
    return realpath(path, out->text) != NULL;
}

bool os_temporary_file(OsPath *out)
{
    const char *folder = posix_variable("TMPDIR");
    int file = posix_join(out, folder ? folder : "/tmp", "/graze-XXXXXX") ? mkstemp(out->text) : -1;
    return file >= 0 && close(file) == 0;
}
