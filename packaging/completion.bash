# bash completion for rastertime, which itself says what may come next.
# shellcheck shell=bash

_rastertime() {
    # bash parts "--tv=p" at the sign; "--tv p" means the same.
    local word words=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        [[ $word == = ]] || words+=("$word")
    done
    [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || words+=("")
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        COMPREPLY+=("$word")
    done < <("${1/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null)
}

complete -o default -F _rastertime rastertime
