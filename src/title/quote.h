#pragma once

/* A user's text in double quotes, shortened and escaped so that it stays one line of a message or a comment. */
char *quote(const char *text);
