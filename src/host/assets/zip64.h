/*
 * In a Zip64 entry, a mark stands for each number that is kept in an extra field. On a 64-bit
 * system minizip 1.1, which Debian ships, misses the marks; so it is shown the numbers instead.
 */
#ifndef GRAZE_HOST_ASSETS_ZIP64_H
#define GRAZE_HOST_ASSETS_ZIP64_H

#include <stdbool.h>
#include <stdint.h>
#include <unzip.h>

/* An entry's size, its compressed size, and where it starts. */
enum { ZIP64_NUMBERS = 3 };

typedef struct {
    unzFile zip;
    zlib_filefunc64_def file;
    struct {
        ZPOS64_T position; /* of a mark in the file */
        uint32_t number;
    } shown[ZIP64_NUMBERS];
    int shown_count;
    uint8_t extra[UINT16_MAX];
} ZipReader;

/* reader->zip is NULL if that fails. The reader must not move until unzClose. */
void zip64_open(ZipReader *reader, const char *path);

/* Describes the current entry, whose offset this is, and makes it readable. `name` is NULL, or has
 * UINT16_MAX bytes. */
bool zip64_entry(ZipReader *reader, ZPOS64_T offset, unz_file_info64 *info, char *name);

#endif
