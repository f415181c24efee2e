; The bits of BLTCON0, BLTCON1 and BLTSIZE.

        ifnd    HARDWARE_BLIT_I
HARDWARE_BLIT_I set 1

        include "exec/types.i"

        STRUCTURE bltnode,0
        ULONG   bn_n
        ULONG   bn_function
        UBYTE   bn_stat
        UBYTE   bn_dummy
        UWORD   bn_blitsize
        UWORD   bn_beamsync
        ULONG   bn_cleanup
        LABEL   bn_SIZEOF

CLEANMEn                equ 6
CLEANME                 equ 1<<6
CLEANUP                 equ $40
HSIZEBITS               equ 6
VSIZEBITS               equ 10
HSIZEMASK               equ $3F
VSIZEMASK               equ $3FF

        ifd     NO_BIG_BLITS
MAXBYTESPERROW          equ 128
        else
MAXBYTESPERROW          equ 4096
        endc

; Minterms
ABC                     equ $80
ABNC                    equ $40
ANBC                    equ $20
ANBNC                   equ $10
NABC                    equ $08
NABNC                   equ $04
NANBC                   equ $02
NANBNC                  equ $01

BC0B_DEST               equ 8
BC0B_SRCC               equ 9
BC0B_SRCB               equ 10
BC0B_SRCA               equ 11

BC0F_DEST               equ 1<<8
BC0F_SRCC               equ 1<<9
BC0F_SRCB               equ 1<<10
BC0F_SRCA               equ 1<<11
BC1F_DESC               equ 2

DEST                    equ $100
SRCC                    equ $200
SRCB                    equ $400
SRCA                    equ $800
ASHIFTSHIFT             equ 12
BSHIFTSHIFT             equ 12

LINEMODE                equ $01
FILL_OR                 equ $08
FILL_XOR                equ $10
FILL_CARRYIN            equ $04
ONEDOT                  equ $02
OVFLAG                  equ $20
SIGNFLAG                equ $40
BLITREVERSE             equ $02
SUD                     equ $10
SUL                     equ $08
AUL                     equ $04

OCTANT1                 equ 16
OCTANT2                 equ 0
OCTANT3                 equ 8
OCTANT4                 equ 20
OCTANT5                 equ 28
OCTANT6                 equ 12
OCTANT7                 equ 4
OCTANT8                 equ 24

        endc
