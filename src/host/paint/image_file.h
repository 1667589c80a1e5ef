/* Reads and writes image files. */
#ifndef GRAZE_HOST_PAINT_IMAGE_FILE_H
#define GRAZE_HOST_PAINT_IMAGE_FILE_H

#include "host/asset_slots.h"
#include "host/paint/picture.h"

/* Its assets are Pictures. */
extern const AssetKind image_asset;

/* Writes an opaque picture. NULL, or why it could not. */
const char *image_write_png(Picture *picture, const char *path);

#endif
