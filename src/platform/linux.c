/* What is Linux's own. The rest is in the posix files. */
#include "platform/posix.h"

#include <glob.h>
#include <time.h>

const char os_name[] = "linux";

bool os_may_have_display(void)
{
    return posix_variable("DISPLAY") || posix_variable("WAYLAND_DISPLAY");
}

static bool any_file(const char *pattern)
{
    glob_t found;
    bool any = glob(pattern, GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return any;
}

bool os_may_have_graphics_card(void)
{
    return any_file("/dev/dri/renderD*") || any_file("/dev/nvidia0") || any_file("/dev/dxg");
}

bool os_program_path(OsPath *out)
{
    return os_real_path("/proc/self/exe", out);
}

bool os_data_folder(OsPath *out)
{
    const char *chosen = posix_variable("XDG_DATA_HOME");
    const char *home = posix_variable("HOME");
    return chosen ? posix_join(out, chosen, "")
                  : posix_join(out, home ? home : ".", "/.local/share");
}

double posix_thread_seconds(pthread_t thread)
{
    struct timespec time;
    clockid_t clock = 0;
    if (pthread_getcpuclockid(thread, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return -1;
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}
