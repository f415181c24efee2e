; One frame. Returns the chosen entry in A, or $FF with the N flag set. Changes X and Y.
TitleFrame subroutine
        lda #%1110              ; bit 1 stays set for three whole lines
.sync   sta WSYNC
        sta VSYNC
        lsr
        bne .sync
        lda #TITLE_BLANK_TICKS
        jsr .timer
        cld
        ldx #2
        stx VBLANK
        lda #0
.hide   sta PF0,x
        sta ENAM0,x             ; and ENAM1 and ENABL
        dex
        bpl .hide
        lda #TITLE_BACKGROUND
        sta COLUBK
        jsr TitleTakePlayers
        jsr TitleAnimate
        jsr TitleUpdate
.blank  lda INTIM
        bne .blank
        sta WSYNC
        sta VBLANK
        jsr TitleScreen
        lda #2
        sta WSYNC
        sta VBLANK
        jsr TitleFreePlayers
        lda #TITLE_OVERSCAN_TICKS
        jsr .timer
        ifconst TITLE_HOOK
        jsr TITLE_HOOK
        else
        jsr .return
        endif
.rest   lda INTIM
        bne .rest
        sta WSYNC
        lda TitleChosen
        rts
.timer  sta TIM64T
        sta TIM64T              ; a write on the cycle that the timer wraps does not take
.return rts
%%
; Puts the title in its first state. Call it before TitleFrame if the game has used its RAM.
TitleClear subroutine
        lda #0
        ldx #TITLE_RAM_BYTES - 1
.clear  sta TitleRam,x
        dex
        bpl .clear
        rts
%%
; Gives each player three close copies, and a second graphics register. Takes a line.
TitleTakePlayers subroutine
        lda #3
        sta NUSIZ0
        sta NUSIZ1
        sta VDELP0
        sta VDELP1
        lda #0
        sta REFP0
        sta REFP1
TitleEndRows                    ; the kernels end here, or past the WSYNC if the line is over
        sta WSYNC
TitleEndRowsLate
        lda #0
        sta GRP0
        sta GRP1
        sta GRP0                ; each write also moves the other player's delayed graphics on
        rts
%%
; Leaves the players as they are after a reset. Takes a line.
TitleFreePlayers subroutine
        sta WSYNC
        lda #0
        sta NUSIZ0
        sta NUSIZ1
        sta VDELP0
        sta VDELP1
        sta HMCLR
        rts
%%
; Waits X lines.
TitleSkip subroutine
        sta WSYNC
        dex
        bne TitleSkip
        rts
%%
; Returns in A the controls that have just been pressed. A control must first have been at rest
; for two frames, so that a contact that bounces counts once.
TitleReadControls subroutine
        lda SWCHB
        and #TITLE_SELECT | TITLE_FIRE  ; the RESET switch acts as the button
        bit INPT4
        bmi .stick
        and #TITLE_SELECT
.stick  sta TitleSpare
        lda SWCHA
        and #$F0
        ora TitleSpare
        tax
        eor #$FF
        and TitleAtRest
        and TitleAtRest + 1
        ldy TitleAtRest
        sty TitleAtRest + 1
        stx TitleAtRest
        rts
