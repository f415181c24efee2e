/* For the commands that we suggest, which users paste into a shell. */
#pragma once

/* A path or a value as one argument, quoted only if it needs to be. One that would pass for an option begins with ./ */
char *shell_argument(const char *text);
