; Define TITLE_KEY, from 1 to 255, before the include to give your game passwords of its own.
        ifnconst TITLE_KEY
TITLE_KEY = $5B
        endif

