/* The process, the clock and the main loop, in the browser. web/runtime is the other half. */
#include "platform/posix.h"

#include <emscripten.h>
#include <unistd.h>

/* A turn that is due this soon is taken now: the next picture is a whole refresh away. */
#define EARLY_SECONDS 0.004

const char os_name[] = "web";

static double (*take_turn)(void);
static double due;

void os_start(void)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

// clang-format off
EM_JS(void, tell_page_of_end, (int status), { Module.onEnd(status); })
// clang-format on

void os_exit(int status)
{
    (void)fflush(NULL);
    emscripten_cancel_main_loop();
    tell_page_of_end(status);
    emscripten_exit_with_live_runtime();
}

static void on_refresh(void)
{
    if (os_seconds() < due - EARLY_SECONDS)
        return;
    double wait = take_turn();
    due = os_seconds() + wait;
    /* SDL turns the loop over to a timer when it is asked for no vsync. */
    emscripten_set_main_loop_timing(EM_TIMING_RAF, 1);
}

void os_main_loop(double (*turn)(void))
{
    take_turn = turn;
    emscripten_set_main_loop(on_refresh, 0, false);
    emscripten_exit_with_live_runtime();
}

int os_process_id(void)
{
    return getpid();
}

int os_read_input(char *buffer, int size)
{
    (void)buffer, (void)size;
    return -1;
}

bool os_has_error_output(void)
{
    return true;
}

void os_mute_errors(bool muted)
{
    (void)muted;
}

void os_close_pipe(FILE *pipe)
{
    (void)fclose(pipe);
}

bool os_may_have_display(void)
{
    return true;
}

bool os_may_have_graphics_card(void)
{
    return true;
}

double os_seconds(void)
{
    return emscripten_get_now() / 1000;
}

/* A page cannot wait, but by returning from a turn. */
void os_sleep(double seconds)
{
    (void)seconds;
}

bool os_can_isolate(void)
{
    return false;
}

double os_run_isolated(void (*work)(void *shared), void *shared, int seconds)
{
    (void)work, (void)shared, (void)seconds;
    return -1;
}

bool os_program_path(OsPath *out)
{
    return posix_join(out, "/game", "/graze");
}

bool os_data_folder(OsPath *out)
{
    return posix_join(out, "/data", "");
}
