/* The AmigaDOS load file. Everything in it is a big-endian long word, and lengths count long words. */
#pragma once

enum {
    BLOCK_UNIT = 0x3E7,
    BLOCK_NAME = 0x3E8,
    BLOCK_CODE = 0x3E9,
    BLOCK_DATA = 0x3EA,
    BLOCK_BSS = 0x3EB,
    BLOCK_RELOC32 = 0x3EC,
    BLOCK_SYMBOL = 0x3F0,
    BLOCK_DEBUG = 0x3F1,
    BLOCK_END = 0x3F2,
    BLOCK_HEADER = 0x3F3,
    BLOCK_OVERLAY = 0x3F5,
    BLOCK_BREAK = 0x3F6,
    BLOCK_DREL32 = 0x3F7, /* in a load file, what Kickstart 2.0 takes for RELOC32SHORT */
    BLOCK_RELOC32SHORT = 0x3FC,
    BLOCK_RELRELOC32 = 0x3FD,
};

enum {
    /* The top two bits of a hunk's size hold a MemoryType, or 3 if a long word of AllocMem flags follows. */
    HUNK_MEMORY_SHIFT = 30,
    HUNK_MEMORY_EXTENDED = 3,
    HUNK_SIZE_MASK = (1 << HUNK_MEMORY_SHIFT) - 1,
    HUNK_ADVISORY = 1 << 29, /* on a block's type: skip it if it is unknown */
    /* Kickstart counts a list of relocations with a 16-bit loop. */
    HUNK_MAX_RELOCATION_RUN = 0xFFFF,
};

enum { DEBUG_LINE = 0x4C494E45 /* "LINE" */, DEBUG_HCLN = 0x48434C4E /* "HCLN" */ };
