/* A session in a window, at the machine's own pace. */
#pragma once

#include "base/host.h"
#include "play/session.h"

typedef struct {
    const char *record_path; /* may be NULL */
    unsigned last_frame;
    /* For the terminal: a file was written, or something does not work and play goes on without it. */
    void (*remark)(const char *text);
    const SignalHold *hold; /* made before the session started its threads */
} PlayOptions;

/* Returns when the window is closed, the process is told to end, or the last frame has run. */
bool play_session(Session *session, const PlayOptions *options, GError **error);
