/* What the build puts into the program: the files of scripts/ and assets/, and the C modules. */
#ifndef GRAZE_HOST_ASSETS_EMBEDDED_H
#define GRAZE_HOST_ASSETS_EMBEDDED_H

#include <lauxlib.h>
#include <stddef.h>

#include "host/version.h"

typedef struct {
    const char *path;           /* from the top of the checkout: "assets/circle.png" */
    const unsigned char *bytes; /* followed by a zero byte, which size does not count */
    size_t size;
} EmbeddedFile;

/* In strcmp order of path. */
extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

/* Every luaopen_host_NAME under src/host, as "host.NAME". Ends with a NULL name. */
extern const luaL_Reg host_modules[];

/* NULL if there is no such file. */
const EmbeddedFile *embedded_find(const char *path);

#endif
