/* A faulty disk under an unmodified process, by LD_PRELOAD.
 *
 * The file that FAULTY_DISK names holds a number: an errno for every write to the database to fail with,
 * or -1 for every sync of it to stall until that changes. With no such file, the disk is sound.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fault(int fd) {
    char link[32], path[4096] = "";
    int number = 0;
    FILE *control = fopen(getenv("FAULTY_DISK"), "r");
    if (!control) return 0;
    if (fscanf(control, "%d", &number) != 1) number = 0;
    fclose(control);
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 1) < 0) return 0;
    const char *suffix = strrchr(path, '.');
    return suffix && (!strcmp(suffix, ".db") || !strcmp(suffix, ".db-wal")) ? number : 0;
}

static int sync_slowly(const char *name, int fd) {
    for (int waits = 0; fault(fd) < 0; waits++) {
        if (!waits) fputs("disk stalled\n", stderr);
        usleep(10000);
    }
    return ((int (*)(int))dlsym(RTLD_NEXT, name))(fd);
}

int fsync(int fd) { return sync_slowly("fsync", fd); }
int fdatasync(int fd) { return sync_slowly("fdatasync", fd); }

ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
    int number = fault(fd);
    if (number > 0) {
        errno = number;
        return -1;
    }
    return ((ssize_t (*)(int, const void *, size_t, off64_t))dlsym(RTLD_NEXT, "pwrite64"))(
        fd, bytes, count, offset);
}
