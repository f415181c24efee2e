/* Playing, apart from the window: the input so far, the build that runs it, and the builds and checks under way.
 *
 * The input is all that is kept. Whatever is on the screen is what `run` makes of the present build with that input. */
#pragma once

#include "play/errand.h"
#include "play/live_check.h"

/* What the user is to be told outside the window. Each is called on the session's own thread. */
typedef struct {
    void (*built)(const Take *take);
    void (*failed)(const GError *error);
    void (*found)(const Report *report); /* which holds the findings that are new */
    void (*printed)(const uint8_t *text, size_t count);
} SessionListener;

typedef struct {
    const char *path;
    TargetOptions target; /* its `input` is played until the player takes over */
    bool paddles, hashing;
    SessionListener listener;
} SessionOptions;

/* What the player does in one frame. */
typedef struct {
    Controls held;
    uint32_t flipped;        /* a bit for each of the SWITCH_BUTTONS */
    int turns[PADDLE_COUNT]; /* to add to the paddles' positions */
} Gesture;

typedef struct {
    Errand errand;
    bool is_due; /* something has been saved since it began */
    InputScript *input;
    unsigned frame;
    Take *take;
    GError *error;
} Reload;

typedef struct {
    SessionOptions options;
    FileWatch *watch;
    InputScript *input;
    Take *take;
    unsigned lost_frame; /* where play had come to, if the present build stops before that; else 0 */
    unsigned builds;     /* how many have succeeded */
    GError *build_error; /* of the last save, if it does not build */
    Reload reload;
    LiveCheck *check;
    unsigned furthest_frame; /* that has been played with the input as it is */
    GPtrArray *findings;     /* that have happened by then, errors first */
    int latest_finding;      /* the index of one that the last poll brought, or -1 */
    GHashTable *told;        /* the keys of those that the listener has heard of, for this build */
} Session;

/* Before frame 1. Fails if the program does not build. */
Session *session_new(const SessionOptions *options, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Call it often. Returns whether there is something new to show. */
bool session_poll(Session *session);

/* Whether there is input for the next frame, from --input or from before a rewind. It plays until the player touches a
 * control, which discards the rest. */
bool session_is_replaying(const Session *session);
/* Runs a frame, unless the take has ended. `sound` may be NULL. */
bool session_step(Session *session, const Gesture *gesture, Sound *sound);
/* Back, to frame 1 at the earliest, or forward through input that is still there. */
void session_go_to(Session *session, unsigned frame);
/* To frame 1, with the input that the session began with. */
void session_restart(Session *session);

/* The present frame, or the one that was lost. */
unsigned session_played_frames(const Session *session);
/* Writes the input up to that frame as a file for --input. */
bool session_save_input(const Session *session, const char *path, GError **error);
