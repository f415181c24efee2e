; The bits of ADKCON.

        ifnd    HARDWARE_ADKBITS_I
HARDWARE_ADKBITS_I set 1

ADKB_USE0V1             equ 0
ADKB_USE1V2             equ 1
ADKB_USE2V3             equ 2
ADKB_USE3VN             equ 3
ADKB_USE0P1             equ 4
ADKB_USE1P2             equ 5
ADKB_USE2P3             equ 6
ADKB_USE3PN             equ 7
ADKB_FAST               equ 8
ADKB_MSBSYNC            equ 9
ADKB_WORDSYNC           equ 10
ADKB_UARTBRK            equ 11
ADKB_MFMPREC            equ 12
ADKB_PRECOMP0           equ 13
ADKB_PRECOMP1           equ 14
ADKB_SETCLR             equ 15

ADKF_USE0V1             equ 1<<0
ADKF_USE1V2             equ 1<<1
ADKF_USE2V3             equ 1<<2
ADKF_USE3VN             equ 1<<3
ADKF_USE0P1             equ 1<<4
ADKF_USE1P2             equ 1<<5
ADKF_USE2P3             equ 1<<6
ADKF_USE3PN             equ 1<<7
ADKF_FAST               equ 1<<8
ADKF_MSBSYNC            equ 1<<9
ADKF_WORDSYNC           equ 1<<10
ADKF_UARTBRK            equ 1<<11
ADKF_MFMPREC            equ 1<<12
ADKF_PRECOMP0           equ 1<<13
ADKF_PRECOMP1           equ 1<<14
ADKF_SETCLR             equ 1<<15
ADKF_PRE000NS           equ 0
ADKF_PRE140NS           equ $2000
ADKF_PRE280NS           equ $4000
ADKF_PRE560NS           equ $6000

        endc
