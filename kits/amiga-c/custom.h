/* The original chip set and the CIAs, by the names of the Hardware Reference Manual.
 *
 * A custom register is either read or written, never both. Those that are read are const here. Do not use |= or &= on
 * the others: reading one writes rubbish to it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* What DMA reads or writes must be in chip RAM, at an even address:  static __chip uint16_t image[64]; */
typedef const void *ChipPointer;

/* Declares `name` as the bytes of a file. CHIP_FILE puts them in chip RAM. */
#define EMBEDDED_FILE(name, path) FILE_IN_SECTION(".rodata", name, path)
#define CHIP_FILE(name, path) FILE_IN_SECTION(".chip", name, path)
#define FILE_IN_SECTION(section, name, path)                                                                           \
    __asm__(".pushsection " section ",\"a\"\n.even\n" #name ": .incbin \"" path "\"\n.even\n.popsection");             \
    extern const uint8_t name[] __attribute__((aligned(2)))

typedef struct {
    ChipPointer lc;
    uint16_t len; /* in words */
    uint16_t per, vol, dat;
    uint16_t unused[2];
} AudioChannel;

typedef struct {
    uint16_t pos, ctl, data, datb;
} SpriteChannel;

typedef struct {
    const uint16_t bltddat, dmaconr, vposr, vhposr, dskdatr, joy0dat, joy1dat, clxdat;
    const uint16_t adkconr, pot0dat, pot1dat, potgor, serdatr, dskbytr, intenar, intreqr;
    ChipPointer dskpt;
    uint16_t dsklen, dskdat, refptr, vposw, vhposw, copcon, serdat, serper, potgo, joytest;
    uint16_t strequ, strvbl, strhor, strlong;
    uint16_t bltcon0, bltcon1, bltafwm, bltalwm;
    ChipPointer bltcpt, bltbpt, bltapt, bltdpt;
    uint16_t bltsize, unused_05a[3];
    int16_t bltcmod, bltbmod, bltamod, bltdmod;
    uint16_t unused_068[4];
    uint16_t bltcdat, bltbdat, bltadat, unused_076[4];
    uint16_t dsksync;
    ChipPointer cop1lc, cop2lc;
    uint16_t copjmp1, copjmp2, copins;
    uint16_t diwstrt, diwstop, ddfstrt, ddfstop;
    uint16_t dmacon, clxcon, intena, intreq, adkcon;
    AudioChannel aud[4];
    ChipPointer bplpt[6], unused_0f8[2];
    uint16_t bplcon0, bplcon1, bplcon2, unused_106;
    int16_t bpl1mod, bpl2mod;
    uint16_t unused_10c[2];
    uint16_t bpldat[6], unused_11c[2];
    ChipPointer sprpt[8];
    SpriteChannel spr[8];
    uint16_t color[32], unused_1c0[31];
    uint16_t noop;
} Custom;

typedef struct {
    uint8_t pra, gap0[255], prb, gap1[255], ddra, gap2[255], ddrb, gap3[255];
    uint8_t talo, gap4[255], tahi, gap5[255], tblo, gap6[255], tbhi, gap7[255];
    uint8_t todlow, gap8[255], todmid, gap9[255], todhi, gap10[511];
    uint8_t sdr, gap12[255], icr, gap13[255], cra, gap14[255], crb;
} Cia;

#define custom (*(volatile Custom *)0xDFF000)
#define ciaa (*(volatile Cia *)0xBFE001)
#define ciab (*(volatile Cia *)0xBFD000)

/* A register's number, for the copper:  REGISTER(color[1]) */
#define REGISTER(name) ((uint16_t)offsetof(Custom, name))

_Static_assert(REGISTER(noop) == 0x1FE && offsetof(Cia, crb) == 0xF00, "the registers are out of place");

/* In DMACON, INTENA, INTREQ and ADKCON, the bits written with SET are set; without it they are cleared. */
enum { SET = 0x8000, ALL_BITS = 0x7FFF };

enum {
    DMA_AUD0 = 1 << 0,
    DMA_AUD1 = 1 << 1,
    DMA_AUD2 = 1 << 2,
    DMA_AUD3 = 1 << 3,
    DMA_AUDIO = DMA_AUD0 | DMA_AUD1 | DMA_AUD2 | DMA_AUD3,
    DMA_DISK = 1 << 4,
    DMA_SPRITE = 1 << 5,
    DMA_BLITTER = 1 << 6,
    DMA_COPPER = 1 << 7,
    DMA_RASTER = 1 << 8,
    DMA_MASTER = 1 << 9,
    DMA_BLITHOG = 1 << 10,
    DMA_BLITTER_ZERO = 1 << 13,
    DMA_BLITTER_BUSY = 1 << 14,
};

enum {
    INT_TBE = 1 << 0,
    INT_DSKBLK = 1 << 1,
    INT_SOFT = 1 << 2,
    INT_PORTS = 1 << 3,
    INT_COPER = 1 << 4,
    INT_VERTB = 1 << 5,
    INT_BLIT = 1 << 6,
    INT_AUD0 = 1 << 7,
    INT_AUD1 = 1 << 8,
    INT_AUD2 = 1 << 9,
    INT_AUD3 = 1 << 10,
    INT_RBF = 1 << 11,
    INT_DSKSYN = 1 << 12,
    INT_EXTER = 1 << 13,
    INT_MASTER = 1 << 14,
};

enum {
    BPLCON0_LACE = 1 << 2,
    BPLCON0_COLOR = 1 << 9,
    BPLCON0_DUAL = 1 << 10,
    BPLCON0_HAM = 1 << 11,
    BPLCON0_PLANE = 1 << 12, /* times their number */
    BPLCON0_HIRES = 1 << 15,
    BPLCON2_SPRITES_IN_FRONT = 0x24,
    SPRCTL_ATTACH = 1 << 7,
};

enum {
    BLTCON0_USED = 1 << 8,
    BLTCON0_USEC = 1 << 9,
    BLTCON0_USEB = 1 << 10,
    BLTCON0_USEA = 1 << 11,
    BLTCON1_LINE = 1 << 0,
    BLTCON1_DESC = 1 << 1,
    BLTCON1_FCI = 1 << 2,
    BLTCON1_IFE = 1 << 3,
    BLTCON1_EFE = 1 << 4,
    BLTCON_SHIFT = 1 << 12, /* times the pixels */
    /* Combine these with & | ^ and ~ for any function of the sources. */
    MINTERM_A = 0xF0,
    MINTERM_B = 0xCC,
    MINTERM_C = 0xAA,
};

/* The buttons read 0 while they are held. */
enum { CIAA_PRA_LEFT_MOUSE = 1 << 6, CIAA_PRA_FIRE = 1 << 7, CIA_CRB_ALARM = 1 << 7 };

/* The compiler does not know that DMA uses memory. This keeps it from moving any access past this point. */
static inline void dma_barrier(void)
{
    __asm__ volatile("" ::: "memory");
}

/* Call this before you write a blitter register, or use what a blit has written. */
static inline void blitter_wait(void)
{
    (void)custom.dmaconr; /* the first Agnus does not report a blit until it has had the bus */
    while (custom.dmaconr & DMA_BLITTER_BUSY)
        continue;
    dma_barrier();
}

static inline uint16_t blit_size(unsigned words, unsigned rows)
{
    return (uint16_t)(rows << 6 | (words & 63));
}

/* The words that begin a sprite, for beam positions as DIWSTRT counts them. */
static inline uint32_t sprite_control(unsigned x, unsigned line, unsigned height)
{
    unsigned stop = line + height;
    uint16_t pos = (uint16_t)(line << 8 | (x >> 1 & 0xFF));
    uint16_t ctl = (uint16_t)(stop << 8 | (line >> 8 & 1) << 2 | (stop >> 8 & 1) << 1 | (x & 1));
    return (uint32_t)pos << 16 | ctl;
}

typedef struct {
    uint16_t target, value;
} CopperStep;

/* clang-format off */
#define COPPER_MOVE(name, value) {REGISTER(name), (value)}
#define COPPER_WAIT(line, clock) {(uint16_t)((line) << 8 | (clock) | 1), 0xFFFE}
#define COPPER_END {0xFFFF, 0xFFFE}
/* clang-format on */

/* These write steps at `at`, and return the place for the next. */
static inline CopperStep *copper_move(CopperStep *at, unsigned reg, unsigned value)
{
    *at = (CopperStep){(uint16_t)reg, (uint16_t)value};
    return at + 1;
}

static inline CopperStep *copper_point(CopperStep *at, unsigned reg, ChipPointer pointer)
{
    return copper_move(copper_move(at, reg, (uint32_t)pointer >> 16), reg + 2, (uint32_t)pointer);
}

/* The copper compares eight bits of the line: to get past 255, wait for the end of that line first. */
static inline CopperStep *copper_wait(CopperStep *at, unsigned line, unsigned clock)
{
    *at = (CopperStep)COPPER_WAIT(line, clock);
    return at + 1;
}
