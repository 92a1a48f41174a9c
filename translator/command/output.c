// A file is written under another name and then renamed, so that no failure leaves half of one.
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static bool is_same(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool is_same_file(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && S_ISREG(one.st_mode) && stat(second, &other) == 0 &&
           is_same(&one, &other);
}

static bool write_all(int descriptor, const char *bytes, size_t length) {
    while (length) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

static bool write_and_close(int descriptor, const char *bytes, size_t length) {
    bool is_written = write_all(descriptor, bytes, length);
    return close(descriptor) == 0 && is_written;
}

// Replaces the last component of `path`, which has room for PATH_MAX bytes.
static bool replace_name(char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (kept + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
static bool follow_links(const char *path, char *resolved) {
    resolved[0] = '\0';
    if (!replace_name(resolved, path)) return false;
    for (int count = 0; count < MAX_LINKS; count++) {
        char target[PATH_MAX];
        ssize_t length = readlink(resolved, target, sizeof target - 1);
        if (length < 0) return true;
        target[length] = '\0';
        if (!replace_name(resolved, target)) return false;
    }
    errno = ELOOP;
    return false;
}

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

static bool replace_file(const char *path, mode_t mode, const char *bytes, size_t length) {
    char temporary[PATH_MAX];
    memcpy(temporary, path, strlen(path) + 1);
    int descriptor = replace_name(temporary, ".clfront-XXXXXX") ? mkstemp(temporary) : -1;
    if (descriptor < 0) return false;
    (void)fchmod(descriptor, mode); // some file systems have no modes
    if (write_and_close(descriptor, bytes, length) && rename(temporary, path) == 0) return true;
    int error = errno;
    unlink(temporary);
    errno = error;
    return false;
}

bool write_output(const char *path, const char *bytes, size_t length) {
    if (strcmp(path, "-") == 0) return write_all(STDOUT_FILENO, bytes, length);
    char resolved[PATH_MAX];
    struct stat old;
    if (!follow_links(path, resolved)) return false;
    if (stat(path, &old) != 0) return replace_file(resolved, default_mode(), bytes, length);

    // /dev/stdout may lead to a file that the shell has opened, perhaps to append to it.
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat opened;
        if (fstat(stream, &opened) == 0 && is_same(&old, &opened))
            return write_all(stream, bytes, length);
    }
    if (is_same_file(path, resolved))
        return access(path, W_OK) == 0 &&
               replace_file(resolved, old.st_mode & PERMISSION_BITS, bytes, length);
    int descriptor = open(path, O_WRONLY | O_TRUNC); // a device or a pipe cannot be replaced
    return descriptor >= 0 && write_and_close(descriptor, bytes, length);
}
