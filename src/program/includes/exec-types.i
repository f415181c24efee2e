; Macros that lay out structures, count enumerations and name bits.

        ifnd    EXEC_TYPES_I
EXEC_TYPES_I set 1

INCLUDE_VERSION         equ 40
LIBRARY_MINIMUM         equ 33

EXTERN_LIB macro
        xref    _LVO\1
        endm

STRUCTURE macro
\1      equ     0
SOFFSET set     \2
        endm

STRUCT  macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+(\2)
        endm

LABEL   macro
\1      equ     SOFFSET
        endm

BYTE    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+1
        endm

UBYTE   macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+1
        endm

WORD    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+2
        endm

UWORD   macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+2
        endm

SHORT   macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+2
        endm

USHORT  macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+2
        endm

BOOL    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+2
        endm

RPTR    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+2
        endm

LONG    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

ULONG   macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

FLOAT   macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

APTR    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

CPTR    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

FPTR    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

DOUBLE  macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+8
        endm

ALIGNWORD macro
SOFFSET set     (SOFFSET+1)&-2
        endm

ALIGNLONG macro
SOFFSET set     (SOFFSET+3)&-4
        endm

ENUM    macro
EOFFSET set     \1+0
        endm

EITEM   macro
\1      equ     EOFFSET
EOFFSET set     EOFFSET+1
        endm

; BITDEF MEM,CHIP,1 defines MEMB_CHIP and MEMF_CHIP.
BITDEF  macro
\1B_\2 equ     \3
\1F_\2 equ     1<<(\3)
        endm

        endc
