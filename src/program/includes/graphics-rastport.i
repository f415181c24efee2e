; What the drawing functions draw with.

        ifnd    GRAPHICS_RASTPORT_I
GRAPHICS_RASTPORT_I set 1

        include "graphics/gfx.i"

RP_JAM1                 equ 0
RP_JAM2                 equ 1
RP_COMPLEMENT           equ 2
RP_INVERSVID            equ 4

        STRUCTURE RastPort,0
        APTR    rp_Layer
        APTR    rp_BitMap
        APTR    rp_AreaPtrn
        APTR    rp_TmpRas
        APTR    rp_AreaInfo
        APTR    rp_GelsInfo
        BYTE    rp_Mask
        BYTE    rp_FgPen
        BYTE    rp_BgPen
        BYTE    rp_AOLPen
        BYTE    rp_DrawMode
        BYTE    rp_AreaPtSz
        BYTE    rp_Dummy
        BYTE    rp_linpatcnt
        WORD    rp_Flags
        WORD    rp_LinePtrn
        WORD    rp_cp_x
        WORD    rp_cp_y
        STRUCT  rp_minterms,8
        WORD    rp_PenWidth
        WORD    rp_PenHeight
        APTR    rp_Font
        BYTE    rp_AlgoStyle
        BYTE    rp_TxFlags
        WORD    rp_TxHeight
        WORD    rp_TxWidth
        WORD    rp_TxBaseline
        WORD    rp_TxSpacing
        APTR    rp_RP_User
        STRUCT  rp_longreserved,8
        STRUCT  rp_wordreserved,14
        STRUCT  rp_reserved,8
        LABEL   rp_SIZEOF

        endc
