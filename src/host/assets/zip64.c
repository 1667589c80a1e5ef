#include "host/assets/zip64.h"

#include <stddef.h>

enum { ZIP64_FIELD = 1, FIELD_HEADER_BYTES = 4 };

static unsigned long read_file(void *opaque, void *stream, void *bytes, unsigned long count)
{
    const ZipReader *reader = opaque;
    ZPOS64_T start = reader->shown_count ? reader->file.ztell64_file(NULL, stream) : 0;
    count = reader->file.zread_file(NULL, stream, bytes, count);
    for (int i = 0; i < reader->shown_count; i++) {
        for (unsigned byte = 0; byte < sizeof(uint32_t); byte++) {
            ZPOS64_T at = reader->shown[i].position + byte - start;
            if (at < count)
                ((uint8_t *)bytes)[at] = (uint8_t)(reader->shown[i].number >> 8 * byte);
        }
    }
    return count;
}

void zip64_open(ZipReader *reader, const char *path)
{
    reader->shown_count = 0;
    fill_fopen64_filefunc(&reader->file);
    zlib_filefunc64_def file = reader->file;
    file.zread_file = read_file;
    file.opaque = reader;
    /* minizip-ng lends no file functions, and needs no help. */
    reader->zip = reader->file.zread_file ? unzOpen2_64(path, &file) : unzOpen64(path);
}

static uint64_t little_endian(const uint8_t *bytes, int count)
{
    uint64_t number = 0;
    while (count-- > 0)
        number = number << 8 | bytes[count];
    return number;
}

/* The field holds only the numbers that are marked. minizip does not tell whether the last is. */
static void show_numbers(ZipReader *reader, ZPOS64_T offset, const unz_file_info64 *info, size_t at,
                         size_t end)
{
    static const unsigned places[ZIP64_NUMBERS] = {24, 20, 42};
    const ZPOS64_T numbers[] = {info->uncompressed_size, info->compressed_size, UINT32_MAX};
    for (int i = 0; i < ZIP64_NUMBERS && at + sizeof(uint64_t) <= end; i++) {
        if (numbers[i] != UINT32_MAX)
            continue;
        uint64_t number = little_endian(reader->extra + at, sizeof number);
        at += sizeof number;
        reader->shown[reader->shown_count].position = offset + places[i];
        reader->shown[reader->shown_count++].number =
            number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
    }
}

bool zip64_entry(ZipReader *reader, ZPOS64_T offset, unz_file_info64 *info, char *name)
{
    unzFile zip = reader->zip;
    reader->shown_count = 0;
    if (unzGetCurrentFileInfo64(zip, info, name, name ? UINT16_MAX : 0, reader->extra,
                                sizeof reader->extra, NULL, 0) != UNZ_OK)
        return false;
    if (info->uncompressed_size != UINT32_MAX && info->compressed_size != UINT32_MAX)
        return true;
    for (size_t at = 0, end; at + FIELD_HEADER_BYTES <= info->size_file_extra; at = end) {
        end = at + FIELD_HEADER_BYTES + (size_t)little_endian(reader->extra + at + 2, 2);
        if (little_endian(reader->extra + at, 2) == ZIP64_FIELD && end <= info->size_file_extra) {
            show_numbers(reader, offset, info, at + FIELD_HEADER_BYTES, end);
            break;
        }
    }
    return unzSetOffset64(zip, offset) == UNZ_OK &&
           unzGetCurrentFileInfo64(zip, info, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK;
}
