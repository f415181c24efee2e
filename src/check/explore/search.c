#include "check/explore/search.h"

#include "check/explore/moves.h"

/* Walkers play on whether or not they reach anything, to get through waits and into long games. */
enum { STRETCHES = 12, WALKERS = 4, STRETCH_FRAMES = 64, SEED = 2600 };
/* A walker that has reached nothing new for this many stretches starts again from elsewhere. */
enum { PATIENCE = 24 };
/* What judging a game costs beyond its own frames. */
enum { JUDGING_FRAMES = 600 };

/* For each MarkKind: how much it draws play to a place, and how much it calls for the rules. */
static const unsigned APPEAL[] = {1, 2, 2, 16, 0}, URGENCY[] = {1, 1, 8, 256, 0};
enum { MAX_APPEAL = 64, MAX_CODE_URGENCY = 8 };

/* One stretch of a game, and by its parents the whole game up to there. Reference-counted. */
typedef struct Step Step;
struct Step {
    Step *parent;
    Route *moves;
    unsigned last_frame;
    Habits habits;
    GBytes *snapshot; /* at its end, while it is a place to play on from */
    unsigned appeal, visits, urgency, fruitless;
};

typedef struct {
    Step *step;
    Marks *marks;
    bool alive;
} Stretch;

struct Search {
    Playground *playground;
    Cores *cores;
    unsigned longest_frames;
    GRand *random;
    Marks *marks;
    unsigned hands_off_frames;
    bool reads_controls, has_paddles, is_over;
    GPtrArray *places, *leads; /* of Step */
    Step *root, *walkers[WALKERS];
    void *machines[STRETCHES];
    Stretch stretches[STRETCHES];
};

static void step_release(void *data);

static void step_clear(void *data)
{
    Step *step = data;
    g_array_unref(step->moves);
    g_clear_pointer(&step->snapshot, g_bytes_unref);
    g_clear_pointer(&step->parent, step_release);
}

static void step_release(void *data)
{
    g_rc_box_release_full(data, step_clear);
}

static Step *step_new(Step *parent, unsigned last_frame)
{
    Step *step = g_rc_box_new0(Step);
    step->parent = parent ? g_rc_box_acquire(parent) : NULL;
    step->moves = route_new();
    step->last_frame = last_frame;
    return step;
}

static void play_stretch(void *context, unsigned thread, unsigned index)
{
    Search *search = context;
    Playground *playground = search->playground;
    Stretch *stretch = &search->stretches[index];
    Step *step = stretch->step;
    if (!search->machines[thread])
        search->machines[thread] = playground->machine_new(playground);
    if (step->parent)
        playground->restore(search->machines[thread], step->parent->snapshot);
    g_autoptr(InputScript) input = route_script(step->moves, 0);
    stretch->marks = marks_new(search->marks);
    stretch->alive = playground->play(search->machines[thread], input, step->last_frame, stretch->marks);
    step->snapshot = playground->save(search->machines[thread]);
}

static void take_marks(Search *search, Stretch *stretch)
{
    Step *step = stretch->step;
    unsigned code_urgency = 0;
    FOR_EACH_MARK(mark, stretch->marks) {
        if (!marks_record(search->marks, *mark))
            continue;
        step->appeal = MIN(step->appeal + APPEAL[mark->kind], MAX_APPEAL);
        *(mark->kind == MARK_CODE ? &code_urgency : &step->urgency) += URGENCY[mark->kind];
        search->reads_controls |= mark->key == search->playground->controls_key;
        search->has_paddles |= mark->key == search->playground->paddle_key;
    }
    step->urgency += MIN(code_urgency, MAX_CODE_URGENCY);
    g_clear_pointer(&stretch->marks, marks_free);
}

/* What `check` has already run without input is no lead. */
static Step *play_hands_off(Search *search, Step *parent, unsigned last_frame)
{
    Stretch *stretch = search->stretches;
    Step *step = stretch->step = step_new(parent, last_frame);
    play_stretch(search, 0, 0);
    take_marks(search, stretch);
    if (last_frame <= search->hands_off_frames)
        step->urgency = 0;
    if (step->urgency)
        g_ptr_array_add(search->leads, g_rc_box_acquire(step));
    return step;
}

static void add_place(Search *search, Step *step, unsigned appeal)
{
    step->appeal = appeal;
    g_ptr_array_add(search->places, step);
}

Search *search_new(Playground *playground, unsigned hands_off_frames, unsigned longest_frames, Cores *cores)
{
    Search *search = g_new(Search, 1);
    *search = (Search){playground,
                       cores,
                       longest_frames,
                       g_rand_new_with_seed(SEED),
                       marks_new(NULL),
                       hands_off_frames,
                       .reads_controls = !playground->controls_key,
                       .places = g_ptr_array_new_with_free_func(step_release),
                       .leads = g_ptr_array_new_with_free_func(step_release)};
    search->root = play_hands_off(search, NULL, FIRST_MOVE_FRAME - 1);
    search->is_over = !search->stretches->alive;
    return search;
}

/* Until the program reads a control, all games are the same, so one is enough. Returns the frames that it played. */
static unsigned await_controls(Search *search)
{
    Step *root = search->root;
    Step *next = play_hands_off(search, root, root->last_frame + STRETCH_FRAMES);
    if (search->reads_controls) {
        step_release(next);
    } else {
        search->is_over = !search->stretches->alive || next->last_frame + STRETCH_FRAMES > search->longest_frames;
        search->root = next;
        g_clear_pointer(&root->snapshot, g_bytes_unref);
        step_release(root);
    }
    return STRETCH_FRAMES;
}

static void begin_play(Search *search)
{
    add_place(search, g_rc_box_acquire(search->root), 2 * MAX_APPEAL);
    /* Some titles take no notice of the player at first. */
    unsigned later = MIN(search->hands_off_frames, search->longest_frames / 4);
    if (later > search->root->last_frame)
        add_place(search, play_hands_off(search, search->root, later), MAX_APPEAL / 8);
}

void search_free(Search *search)
{
    for (unsigned i = 0; i < WALKERS; i++)
        g_clear_pointer(&search->walkers[i], step_release);
    for (unsigned i = 0; i < STRETCHES; i++)
        g_clear_pointer(&search->machines[i], search->playground->machine_free);
    step_release(search->root);
    g_ptr_array_unref(search->places);
    g_ptr_array_unref(search->leads);
    g_rand_free(search->random);
    marks_free(search->marks);
    g_free(search);
}

static double weight_of(const Step *place)
{
    return (double)place->appeal / (1 + place->visits);
}

static Step *choose_place(Search *search)
{
    Step **places = (Step **)search->places->pdata;
    double total = 0;
    for (unsigned i = 0; i < search->places->len; i++)
        total += weight_of(places[i]);
    double left = g_rand_double(search->random) * total;
    unsigned chosen = 0;
    while (chosen + 1 < search->places->len && (left -= weight_of(places[chosen])) > 0)
        chosen++;
    places[chosen]->visits++;
    return places[chosen];
}

static Step *plan_step(Search *search, Step *walker)
{
    Step *parent = walker ? walker : choose_place(search);
    Step *step = step_new(parent, parent->last_frame + STRETCH_FRAMES);
    step->habits =
        walker ? parent->habits : habits_vary(parent->habits, search->playground, search->has_paddles, search->random);
    step->fruitless = walker ? parent->fruitless + 1 : 0;
    moves_add(step->moves, search->playground, step->habits, !walker, parent->last_frame + 1, step->last_frame,
              search->random);
    return step;
}

/* A step that is neither a place nor a walker lives on in its children, but without its snapshot. */
static void retire(Search *search, Step *step)
{
    for (unsigned i = 0; i < WALKERS; i++)
        if (search->walkers[i] == step)
            return;
    if (!g_ptr_array_find(search->places, step, NULL))
        g_clear_pointer(&step->snapshot, g_bytes_unref);
}

static void drop_dullest_place(Search *search)
{
    Step **places = (Step **)search->places->pdata;
    unsigned dullest = 1;
    for (unsigned i = 2; i < search->places->len; i++)
        dullest = weight_of(places[i]) < weight_of(places[dullest]) ? i : dullest;
    Step *step = g_ptr_array_steal_index(search->places, dullest);
    retire(search, step);
    step_release(step);
}

static void take_stretch(Search *search, unsigned index)
{
    Step *step = search->stretches[index].step;
    take_marks(search, &search->stretches[index]);
    bool goes_on = search->stretches[index].alive && step->last_frame + STRETCH_FRAMES <= search->longest_frames;
    if (step->urgency)
        g_ptr_array_add(search->leads, g_rc_box_acquire(step));
    if (step->appeal && goes_on)
        g_ptr_array_add(search->places, g_rc_box_acquire(step));
    step->fruitless = step->appeal ? 0 : step->fruitless;
    if (index < WALKERS) {
        g_clear_pointer(&search->walkers[index], step_release);
        search->walkers[index] = goes_on && step->fruitless < PATIENCE ? g_rc_box_acquire(step) : NULL;
        retire(search, step->parent);
    }
    retire(search, step);
    step_release(step);
}

unsigned search_round(Search *search)
{
    if (search->is_over)
        return 0;
    if (!search->reads_controls)
        return await_controls(search);
    if (!search->places->len)
        begin_play(search);
    for (unsigned i = 0; i < STRETCHES; i++)
        search->stretches[i].step = plan_step(search, i < WALKERS ? search->walkers[i] : NULL);
    parallel_for(search->cores, STRETCHES, play_stretch, search);
    for (unsigned i = 0; i < STRETCHES; i++)
        take_stretch(search, i);
    while (search->places->len > search->playground->max_snapshots)
        drop_dullest_place(search);
    return STRETCHES * STRETCH_FRAMES;
}

const Marks *search_marks(const Search *search)
{
    return search->marks;
}

/* Also marks the game's leads as taken. */
static void take_moves(Step *step, Route *route)
{
    if (step->parent)
        take_moves(step->parent, route);
    for (unsigned i = 0; i < step->moves->len; i++)
        route_add(route, *route_hold(step->moves, i));
    step->urgency = 0;
}

Route *search_take_game(Search *search, unsigned *frames)
{
    Step *best = NULL;
    double best_yield = 0;
    for (unsigned i = 0; i < search->leads->len; i++) {
        Step *last = search->leads->pdata[i];
        double urgency = last->urgency;
        for (const Step *step = last->parent; step; step = step->parent)
            urgency += step->urgency;
        double yield = urgency / (last->last_frame + JUDGING_FRAMES);
        best = yield > best_yield ? last : best;
        best_yield = MAX(yield, best_yield);
    }
    if (!best)
        return NULL;
    Route *route = route_new();
    take_moves(best, route);
    *frames = best->last_frame;
    return route;
}
