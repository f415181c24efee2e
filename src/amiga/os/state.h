/* The part of the system's state that does not lie in the Amiga's RAM. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { OS_MAX_BLOCKS = 2048, OS_MAX_HANDLERS = 32, OS_MAX_FILES = 32, OS_PATH_SIZE = 256, OS_NAME_SIZE = 32 };

/* Libraries, resources and devices. Those from FIRST_OTHER on get their names as the program opens them. */
typedef enum {
    LIBRARY_EXEC,
    LIBRARY_INTUITION,
    LIBRARY_GRAPHICS,
    LIBRARY_DOS,
    LIBRARY_CIAA,
    LIBRARY_CIAB,
    LIBRARY_FIRST_OTHER,
    LIBRARY_COUNT = 14,
} OsLibrary;

typedef struct {
    uint32_t start, end;
    bool anywhere; /* it was not asked to be chip RAM */
} OsBlock;

typedef struct {
    uint32_t node; /* an Interrupt structure */
    uint8_t source;
    int8_t priority;
} OsHandler;

/* A file handle or a lock. */
typedef struct {
    enum { OS_FILE_UNUSED, OS_FILE_OPEN, OS_FILE_LOCK, OS_FILE_CONSOLE, OS_FILE_NIL } kind;
    uint32_t position; /* of a lock, the next entry to examine */
    char path[OS_PATH_SIZE];
} OsFile;

typedef struct {
    uint32_t area;       /* where the libraries' bases and the process lie */
    uint32_t stack;      /* the boundary between the user's stack below and the supervisor's above */
    bool shows_own_list; /* the system's copper list jumps to one that the program put in GfxBase */
    unsigned block_count, handler_count;
    char library_names[LIBRARY_COUNT][OS_NAME_SIZE];
    char missing_file[OS_PATH_SIZE];     /* the last file or library that could not be opened */
    OsHandler handlers[OS_MAX_HANDLERS]; /* by falling priority */
    OsFile files[OS_MAX_FILES];
    OsBlock blocks[OS_MAX_BLOCKS]; /* the memory in use, by rising address */
} OsState;
