# fish completion for rastertime, which itself says what may come next.

function __rastertime_offers
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l typed (commandline --current-token --cut-at-cursor)
    rastertime --complete $words[2..-1] "$typed" 2>/dev/null
end

complete --command rastertime --condition '__rastertime_offers | string length --quiet' --no-files \
    --arguments '(__rastertime_offers)'
