#include "host/assets/embedded.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const EmbeddedFile *)file)->path);
}

const EmbeddedFile *embedded_find(const char *path)
{
    return bsearch(path, embedded_files, embedded_file_count, sizeof(EmbeddedFile), compare_path);
}
