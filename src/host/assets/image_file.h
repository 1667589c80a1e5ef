/* Reads and writes image files. */
#ifndef GRAZE_HOST_ASSETS_IMAGE_FILE_H
#define GRAZE_HOST_ASSETS_IMAGE_FILE_H

#include "host/assets/asset_slots.h"
#include "host/render/bitmap.h"

/* Its assets are Bitmaps. */
extern const AssetKind image_asset;

/* Writes an opaque bitmap. NULL, or why it could not. */
const char *image_write_png(Bitmap *bitmap, const char *path);

#endif
