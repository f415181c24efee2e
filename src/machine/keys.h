/* The Amiga's raw key codes, by the names that --input gives them. Letters lie as on a US keyboard. */
#pragma once

/* For a name in lower case. -1 if there is no such key. */
int key_code(const char *name);
/* As --input takes it. */
char *key_name(int code);
/* Those that are neither letters nor digits, with spaces between. */
char *key_names(void);
