; The bits of DMACON.

        ifnd    HARDWARE_DMABITS_I
HARDWARE_DMABITS_I set 1

DMAB_AUD0               equ 0
DMAB_AUD1               equ 1
DMAB_AUD2               equ 2
DMAB_AUD3               equ 3
DMAB_DISK               equ 4
DMAB_SPRITE             equ 5
DMAB_BLITTER            equ 6
DMAB_COPPER             equ 7
DMAB_RASTER             equ 8
DMAB_MASTER             equ 9
DMAB_BLITHOG            equ 10
DMAB_BLTNZERO           equ 13
DMAB_BLTDONE            equ 14
DMAB_SETCLR             equ 15

DMAF_AUD0               equ 1<<0
DMAF_AUD1               equ 1<<1
DMAF_AUD2               equ 1<<2
DMAF_AUD3               equ 1<<3
DMAF_DISK               equ 1<<4
DMAF_SPRITE             equ 1<<5
DMAF_BLITTER            equ 1<<6
DMAF_COPPER             equ 1<<7
DMAF_RASTER             equ 1<<8
DMAF_MASTER             equ 1<<9
DMAF_BLITHOG            equ 1<<10
DMAF_BLTNZERO           equ 1<<13
DMAF_BLTDONE            equ 1<<14
DMAF_SETCLR             equ 1<<15
DMAF_AUDIO              equ $000F
DMAF_ALL                equ $01FF

        endc
