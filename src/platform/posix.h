/* What the files of the POSIX systems ask of each other. */
#ifndef GRAZE_PLATFORM_POSIX_H
#define GRAZE_PLATFORM_POSIX_H

#include <pthread.h>

#include "platform/os.h"

/* The processor time that a thread has had; negative if the system will not say. */
double posix_thread_seconds(pthread_t thread);

/* Writes folder and then rest. False if they do not fit. */
bool posix_join(OsPath *out, const char *folder, const char *rest);

/* NULL if the variable is unset or empty. */
const char *posix_variable(const char *name);

#endif
