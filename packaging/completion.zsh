#compdef rastertime
# zsh completion for rastertime, which itself says what may come next.

local line
local -a offers
for line in ${(f)"$(${~words[1]} --complete "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
    offers+=("${${line/$'\t'/:}%:}")
done
if (($#offers)); then
    _describe rastertime offers
else
    compset -P '(--[a-z-]##=|-I)'
    _files
fi
