; The system's copper lists.

        ifnd    GRAPHICS_COPPER_I
GRAPHICS_COPPER_I set 1

        include "exec/types.i"

COPPER_MOVE             equ 0
COPPER_WAIT             equ 1
CPRNXTBUF               equ 2
CPR_NT_LOF              equ $8000
CPR_NT_SHT              equ $4000

        STRUCTURE cprlist,0
        APTR    crl_Next
        APTR    crl_start
        WORD    crl_MaxCount
        LABEL   crl_SIZEOF

        STRUCTURE UCopList,0
        APTR    ucl_Next
        APTR    ucl_FirstCopList
        APTR    ucl_CopList
        LABEL   ucl_SIZEOF

        endc
