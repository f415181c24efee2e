; The base of graphics.library.

        ifnd    GRAPHICS_GFXBASE_I
GRAPHICS_GFXBASE_I set 1

        include "exec/lists.i"
        include "exec/libraries.i"
        include "exec/interrupts.i"

; Programs name their own pointer GfxBase, so the structure goes without a name.
SOFFSET set     LIB_SIZE
        APTR    gb_ActiView
        APTR    gb_copinit
        APTR    gb_cia
        APTR    gb_blitter
        APTR    gb_LOFlist
        APTR    gb_SHFlist
        APTR    gb_blthd
        APTR    gb_blttl
        APTR    gb_bsblthd
        APTR    gb_bsblttl
        STRUCT  gb_vbsrv,IS_SIZE
        STRUCT  gb_timsrv,IS_SIZE
        STRUCT  gb_bltsrv,IS_SIZE
        STRUCT  gb_TextFonts,LH_SIZE
        APTR    gb_DefaultFont
        UWORD   gb_Modes
        BYTE    gb_VBlank
        BYTE    gb_Debug
        UWORD   gb_BeamSync
        WORD    gb_system_bplcon0
        BYTE    gb_SpriteReserved
        BYTE    gb_bytereserved
        WORD    gb_Flags
        WORD    gb_BlitLock
        WORD    gb_BlitNest
        STRUCT  gb_BlitWaitQ,LH_SIZE
        APTR    gb_BlitOwner
        STRUCT  gb_TOF_WaitQ,LH_SIZE
        WORD    gb_DisplayFlags
        APTR    gb_SimpleSprites
        WORD    gb_MaxDisplayRow
        WORD    gb_MaxDisplayColumn
        WORD    gb_NormalDisplayRows
        WORD    gb_NormalDisplayColumns
        WORD    gb_NormalDPMX
        WORD    gb_NormalDPMY
        APTR    gb_LastChanceMemory
        APTR    gb_LCMptr
        WORD    gb_MicrosPerLine
        WORD    gb_MinDisplayColumn
        UBYTE   gb_ChipRevBits0
        UBYTE   gb_MemType

NTSCn                   equ 0
NTSC                    equ 1
GENLOCn                 equ 1
GENLOC                  equ 2
PALn                    equ 2
PAL                     equ 4
TODA_SAFEn              equ 3
TODA_SAFE               equ 8

        BITDEF  GFX,BIG_BLITS,0
        BITDEF  GFX,HR_AGNUS,0
        BITDEF  GFX,HR_DENISE,1
        BITDEF  GFX,AA_ALICE,2
        BITDEF  GFX,AA_LISA,3
        BITDEF  GFX,AA_MLISA,4

GRAPHICSNAME macro
        dc.b    'graphics.library',0
        endm

        endc
