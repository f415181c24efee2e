; With no menu, the button chooses entry 0.
TitleUpdate subroutine
        jsr TitleReadControls
        and #TITLE_FIRE
        tax
        dex
        stx TitleChosen
        rts
