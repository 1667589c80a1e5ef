/* Reads and writes image files. */
#ifndef GRAZE_HOST_ASSETS_IMAGE_FILE_H
#define GRAZE_HOST_ASSETS_IMAGE_FILE_H

#include "host/assets/asset_slots.h"
#include "host/render/bitmap.h"

/* Its assets are Pictures. */
extern const AssetKind image_asset;

/* Writes an opaque picture. NULL, or why it could not. */
const char *image_write_png(Picture *picture, const char *path);

#endif
