/* Decodes arbitrary image files. A bitmap must be within the limits, and all of it readable. */
#include <stdlib.h>

#include "host/assets/image_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bitmap *bitmap = image_asset.decode(data, size).asset;
    if (!bitmap)
        return 0;
    if (bitmap->width > BITMAP_MAX_SIDE || bitmap->height > BITMAP_MAX_SIDE ||
        !bitmap_mipmap(bitmap))
        abort();
    image_asset.destroy(bitmap);
    return 0;
}
