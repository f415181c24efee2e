; Follows the joystick. A choice is handed to the game when its sound has ended.
TitleUpdate subroutine
        bit TitleChosen
        bmi .read
        lda #0                  ; back from the game, where the button may still be down
        sta TitleAtRest
@leave_password@
.read   ldx #$FF
        stx TitleChosen
        jsr TitleReadControls
        ldy TitlePending
        ldx TitleSound
        beq .act
        dex
        stx TitleSound
        bne .act
        stx AUDV0
        stx TitlePending
        sty TitleChosen
        dec TitleChosen
.act    cpy #0
        bne .return
        tay
        beq .return
@edit_password@
        ldx TitleEntry
        lsr
        bcs .fire
        tya
        and #TITLE_UP
        bne .up
        tya
        and #TITLE_DOWN | TITLE_SELECT
        beq .return
        inx
        cpx #TITLE_ENTRIES
        bcc .move
        ldx #0
        beq .move
.up     dex
        bpl .move
        ldx #TITLE_ENTRIES - 1
.move   stx TitleEntry
        jmp TitleClick
.fire
@open_password@
        inx
        stx TitlePending
        jmp TitleClick
.return rts
%%
; TitleTone plays divider A with waveform Y for X frames, on channel 0.
TitleClick subroutine
        lda #9
        ldy #4
        ldx #2
TitleTone
        sta AUDF0
        sty AUDC0
        stx TitleSound
        lda #8
        sta AUDV0
        rts
%%
; Draws the entries, in 12 lines each.
TitleDrawMenu subroutine
        ldy #0
.entry  sty TitleIndex
        sta WSYNC
        ldx #TITLE_DIM
        cpy TitleEntry
        bne .draw
        ldx #TITLE_BRIGHT
.draw   lda TitleEntriesLow,y
        pha
        lda TitleEntriesHigh,y
        tay
        pla
        jsr TitleDrawWord
        ldy TitleIndex
        iny
        cpy #TITLE_ENTRIES
        bcc .entry
        rts
%%
; Draws the six columns at address A (low) and Y (high) in colour X. Takes 11 lines.
TitleDrawWord subroutine
        sta WSYNC
        stx COLUP0
        stx COLUP1
        clc
        sta TitleCells
        sty TitleCells + 1
TITLE_CELL set 2
        repeat 5
        adc #TITLE_TEXT_ROWS
        sta TitleCells + TITLE_CELL
        sty TitleCells + TITLE_CELL + 1
TITLE_CELL set TITLE_CELL + 2
        repend
        jmp TitleDrawCells
