/* Decodes arbitrary image files. A picture must be no larger than its header promised. */
#include <stdlib.h>

#include "host/assets/image_file.h"
#include "host/assets/image_header.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ImageHeader header = image_header(data, size);
    /* Sizes that are allowed but large would only slow the search. */
    bool allowed = header.width <= PICTURE_MAX_SIDE && header.height <= PICTURE_MAX_SIDE;
    if (allowed && header.width * header.height > 1 << 16)
        return 0;
    Picture *picture = image_asset.decode(data, size).asset;
    if (!picture)
        return 0;
    if (picture->width > header.width || picture->height > header.height || !picture_half(picture))
        abort();
    image_asset.destroy(picture);
    return 0;
}
