/* What is macOS's own. The rest is in the posix files. */
#include "platform/posix.h"

#include <errno.h>
#include <mach-o/dyld.h>
#include <mach/mach.h>

const char os_name[] = "macos";

bool os_may_have_display(void)
{
    return true;
}

bool os_may_have_graphics_card(void)
{
    return true;
}

bool os_program_path(OsPath *out)
{
    OsPath started_as;
    uint32_t size = sizeof started_as.text;
    if (_NSGetExecutablePath(started_as.text, &size) == 0)
        return os_real_path(started_as.text, out);
    errno = ENAMETOOLONG;
    return false;
}

bool os_data_folder(OsPath *out)
{
    const char *chosen = posix_variable("XDG_DATA_HOME");
    const char *home = posix_variable("HOME");
    return chosen ? posix_join(out, chosen, "")
                  : posix_join(out, home ? home : ".", "/Library/Application Support");
}

static double seconds_of(time_value_t time)
{
    return time.seconds + time.microseconds * 1e-6;
}

double posix_thread_seconds(pthread_t thread)
{
    thread_basic_info_data_t info;
    mach_msg_type_number_t count = THREAD_BASIC_INFO_COUNT;
    if (thread_info(pthread_mach_thread_np(thread), THREAD_BASIC_INFO, (thread_info_t)&info,
                    &count) != KERN_SUCCESS)
        return -1;
    return seconds_of(info.user_time) + seconds_of(info.system_time);
}
