/* The blocks of an AmigaDOS floppy disk, as an ADF file holds them: one after another, with nothing between. */
#pragma once

#include "base/big_endian.h"

#include <glib.h>

enum {
    BLOCK_BYTES = 512,
    BOOT_BLOCKS = 2,
    CYLINDER_BLOCKS = 22,
    DISK_BLOCKS = 80 * CYLINDER_BLOCKS, /* double density; high density has twice as many */
    TABLE_ENTRIES = 72,                 /* a folder's hash table, or a list of a file's blocks */
    MAX_NAME_BYTES = 30,
    MAX_DISK_PATH_BYTES = 255,
};

/* Where the fields are, in bytes. All but the name are long words. */
enum {
    FIELD_TYPE = 0,
    FIELD_HEADER_KEY = 4,
    FIELD_COUNT = 8,      /* of blocks in the table; in a data block, its place in the file from 1 */
    FIELD_DATA_SIZE = 12, /* in the root, the size of the table */
    FIELD_NEXT_DATA = 16,
    FIELD_CHECKSUM = 20,
    FIELD_TABLE = 24, /* in an OFS data block, the data */
    FIELD_BITMAP_VALID = 312,
    FIELD_BITMAP_BLOCK = 316,
    FIELD_FILE_SIZE = 324,
    FIELD_NAME = 432, /* a length byte, then the letters */
    FIELD_HASH_CHAIN = 496,
    FIELD_PARENT = 500,
    FIELD_EXTENSION = 504,
    FIELD_SECONDARY_TYPE = 508,
};

enum { OFS_DATA_BYTES = BLOCK_BYTES - FIELD_TABLE };
enum { BOOT_FLAGS = 3, BOOT_CHECKSUM = 4, BOOT_ROOT = 8, BOOT_CODE = 12 };
enum { T_HEADER = 2, T_DATA = 8, T_LIST = 16 };
enum { ST_ROOT = 1, ST_USERDIR = 2, ST_FILE = -3 };

#define STARTUP_SEQUENCE "s/startup-sequence"

/* A file's table is filled from its end. */
static inline unsigned data_block_field(unsigned index)
{
    return FIELD_TABLE + 4 * (TABLE_ENTRIES - 1 - index);
}

/* 0 for a sound block. */
static inline uint32_t block_sum(const uint8_t *block)
{
    uint32_t sum = 0;
    for (unsigned at = 0; at < BLOCK_BYTES; at += 4)
        sum += big_endian_get(block + at, 4);
    return sum;
}

/* Carries are added back in. All ones for a disk that boots. */
static inline uint32_t boot_sum(const uint8_t *disk)
{
    uint64_t sum = 0;
    for (unsigned at = 0; at < BOOT_BLOCKS * BLOCK_BYTES; at += 4) {
        sum += big_endian_get(disk + at, 4);
        sum = (uint32_t)sum + (sum >> 32);
    }
    return (uint32_t)sum;
}
