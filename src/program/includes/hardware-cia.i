; The CIAs' registers, as offsets from $BFE001 (CIA A) or $BFD000 (CIA B), and their bits.

        ifnd    HARDWARE_CIA_I
HARDWARE_CIA_I set 1

ciapra                  equ $000
ciaprb                  equ $100
ciaddra                 equ $200
ciaddrb                 equ $300
ciatalo                 equ $400
ciatahi                 equ $500
ciatblo                 equ $600
ciatbhi                 equ $700
ciatodlow               equ $800
ciatodmid               equ $900
ciatodhi                equ $A00
ciasdr                  equ $C00
ciaicr                  equ $D00
ciacra                  equ $E00
ciacrb                  equ $F00

CIAICRB_TA              equ 0
CIAICRB_TB              equ 1
CIAICRB_ALRM            equ 2
CIAICRB_SP              equ 3
CIAICRB_FLG             equ 4
CIAICRB_IR              equ 7
CIAICRB_SETCLR          equ 7

CIAICRF_TA              equ 1<<0
CIAICRF_TB              equ 1<<1
CIAICRF_ALRM            equ 1<<2
CIAICRF_SP              equ 1<<3
CIAICRF_FLG             equ 1<<4
CIAICRF_IR              equ 1<<7
CIAICRF_SETCLR          equ 1<<7

CIACRAB_START           equ 0
CIACRAB_PBON            equ 1
CIACRAB_OUTMODE         equ 2
CIACRAB_RUNMODE         equ 3
CIACRAB_LOAD            equ 4
CIACRAB_INMODE          equ 5
CIACRAB_SPMODE          equ 6
CIACRAB_TODIN           equ 7

CIACRAF_START           equ 1<<0
CIACRAF_PBON            equ 1<<1
CIACRAF_OUTMODE         equ 1<<2
CIACRAF_RUNMODE         equ 1<<3
CIACRAF_LOAD            equ 1<<4
CIACRAF_INMODE          equ 1<<5
CIACRAF_SPMODE          equ 1<<6
CIACRAF_TODIN           equ 1<<7

CIACRBB_START           equ 0
CIACRBB_PBON            equ 1
CIACRBB_OUTMODE         equ 2
CIACRBB_RUNMODE         equ 3
CIACRBB_LOAD            equ 4
CIACRBB_INMODE0         equ 5
CIACRBB_INMODE1         equ 6
CIACRBB_ALARM           equ 7

CIACRBF_START           equ 1<<0
CIACRBF_PBON            equ 1<<1
CIACRBF_OUTMODE         equ 1<<2
CIACRBF_RUNMODE         equ 1<<3
CIACRBF_LOAD            equ 1<<4
CIACRBF_INMODE0         equ 1<<5
CIACRBF_INMODE1         equ 1<<6
CIACRBF_ALARM           equ 1<<7
CIACRBF_IN_PHI2         equ 0
CIACRBF_IN_CNT          equ $20
CIACRBF_IN_TA           equ $40
CIACRBF_IN_CNT_TA       equ $60

; CIA A port A, then CIA B ports A and B
CIAB_OVERLAY            equ 0
CIAB_LED                equ 1
CIAB_DSKCHANGE          equ 2
CIAB_DSKPROT            equ 3
CIAB_DSKTRACK0          equ 4
CIAB_DSKRDY             equ 5
CIAB_GAMEPORT0          equ 6
CIAB_GAMEPORT1          equ 7
CIAB_PRTRBUSY           equ 0
CIAB_PRTRPOUT           equ 1
CIAB_PRTRSEL            equ 2
CIAB_COMDSR             equ 3
CIAB_COMCTS             equ 4
CIAB_COMCD              equ 5
CIAB_COMRTS             equ 6
CIAB_COMDTR             equ 7
CIAB_DSKSTEP            equ 0
CIAB_DSKDIREC           equ 1
CIAB_DSKSIDE            equ 2
CIAB_DSKSEL0            equ 3
CIAB_DSKSEL1            equ 4
CIAB_DSKSEL2            equ 5
CIAB_DSKSEL3            equ 6
CIAB_DSKMOTOR           equ 7

CIAF_OVERLAY            equ 1<<0
CIAF_LED                equ 1<<1
CIAF_DSKCHANGE          equ 1<<2
CIAF_DSKPROT            equ 1<<3
CIAF_DSKTRACK0          equ 1<<4
CIAF_DSKRDY             equ 1<<5
CIAF_GAMEPORT0          equ 1<<6
CIAF_GAMEPORT1          equ 1<<7
CIAF_PRTRBUSY           equ 1<<0
CIAF_PRTRPOUT           equ 1<<1
CIAF_PRTRSEL            equ 1<<2
CIAF_COMDSR             equ 1<<3
CIAF_COMCTS             equ 1<<4
CIAF_COMCD              equ 1<<5
CIAF_COMRTS             equ 1<<6
CIAF_COMDTR             equ 1<<7
CIAF_DSKSTEP            equ 1<<0
CIAF_DSKDIREC           equ 1<<1
CIAF_DSKSIDE            equ 1<<2
CIAF_DSKSEL0            equ 1<<3
CIAF_DSKSEL1            equ 1<<4
CIAF_DSKSEL2            equ 1<<5
CIAF_DSKSEL3            equ 1<<6
CIAF_DSKMOTOR           equ 1<<7

        endc
