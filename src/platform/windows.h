/* What the files for Windows ask of each other. */
#ifndef GRAZE_PLATFORM_WINDOWS_H
#define GRAZE_PLATFORM_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "platform/os.h"

/* Sets errno from GetLastError, and gives false. */
bool windows_fail(void);

/* The sum of two spans of processor time. */
double windows_seconds(FILETIME kernel, FILETIME user);

/* If os_run_isolated started this process, does its work and ends it. */
void windows_work_if_isolated(void);

#endif
