/*
 * Everything that the host asks of the operating system. Linux is linux.c and posix*.c, macOS is
 * macos.c and posix*.c, and Windows is windows*.c, each with desktop.c. The browser is web*.c and
 * posix_files.c.
 *
 * Text is UTF-8. A path that is given out has "/" between its parts. A function that fails sets
 * errno.
 */
#ifndef GRAZE_PLATFORM_OS_H
#define GRAZE_PLATFORM_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The process */

/* "linux", "macos", "windows" or "web". */
extern const char os_name[];

/* The first thing that main does. */
void os_start(void);

/* Calls turn until it calls os_exit. It gives the seconds until its next turn is due. */
_Noreturn void os_main_loop(double (*turn)(void));

/* If a signal asked us to quit, ends the process by it, so that the parent learns why. */
_Noreturn void os_exit(int status);

int os_process_id(void);

/* Takes what standard input has ready, without waiting. Gives the count, or -1 at its end. */
int os_read_input(char *buffer, int size);

/* Whether anyone can read standard error: a game that was started by its icon has no terminal. */
bool os_has_error_output(void);

/* While muted, what libraries write to standard error is dropped. */
void os_mute_errors(bool muted);

/* Closes what io.popen opened. */
void os_close_pipe(FILE *pipe);

/* Cheap guesses, for when asking SDL would be slow. False is certain. */
bool os_may_have_display(void);
bool os_may_have_graphics_card(void);

/* The clock */

/* Seconds from some fixed moment; never goes back. */
double os_seconds(void);

/* May end early. */
void os_sleep(double seconds);

/* Memory */

size_t os_page_size(void);

/* Whether pages take memory only once they are written, so that spare ones cost nothing. */
bool os_pages_are_lazy(void);

/* Whole pages of zeros, which go back to the system when freed. NULL if there is no room. */
void *os_pages_allocate(size_t bytes);
void os_pages_free(void *pages, size_t bytes);

/* Gives back the memory behind whole pages, which stay usable but lose their contents. False
 * where the system cannot. */
bool os_pages_discard(void *pages, size_t bytes);

/* A range of addresses in which a heap grows, an extent at a time. It is never freed. */
typedef struct {
    unsigned char *base;
    size_t size;
    size_t used; /* from base to the end of the last extent */
} OsArena;

enum { OS_EXTENT_UNIT = 1 << 16 };

bool os_arena_open(OsArena *arena, size_t capacity);

/*
 * The next extent, or NULL. Its size and its distance from base are multiples of OS_EXTENT_UNIT.
 * It follows the last one directly, except in the browser, where malloc's memory may lie between.
 */
void *os_arena_grow(OsArena *arena, size_t bytes);

/* Work that may crash */

/* False in the browser, which has no processes: call none of these three there. */
bool os_can_isolate(void);

/* Pages of zeros that os_run_isolated's work sees too. One at a time. */
void *os_shared_allocate(size_t bytes);
void os_shared_free(void *shared, size_t bytes);

/*
 * Calls work(shared) in a process of its own, which is ended after `seconds`, or by a fault, with
 * no message. Work may count on no other memory of ours. Gives the processor time that it took, or
 * a negative number if it could not start.
 */
double os_run_isolated(void (*work)(void *shared), void *shared, int seconds);

/* Files */

typedef enum { OS_FILE, OS_FOLDER, OS_OTHER } OsFileKind;

typedef struct {
    OsFileKind kind;
    int64_t size;
    uint64_t written, changed; /* nanoseconds from some fixed moment: of contents, of anything */
    uint64_t identity;         /* differs after a save by rename */
    bool is_generated;         /* the system makes it up as it is read, as in /proc */
} OsFileStatus;

/* Follows links. */
bool os_file_status(const char *path, OsFileStatus *out);

typedef struct OsFolder OsFolder;

OsFolder *os_folder_open(const char *path);

/* The next name, never "." or "..", good until the next call. NULL at the end. */
const char *os_folder_next(OsFolder *folder);
void os_folder_close(OsFolder *folder);

/* A folder that exists already is no error. */
bool os_make_folder(const char *path);

/* In one step, and over any file that is there. */
bool os_rename(const char *from, const char *to);

/* Returns once what was written to the file would survive a power cut. */
bool os_sync_file(FILE *file);

/* Whoever may read it may then run it. */
bool os_make_executable(const char *path);

/* Paths */

typedef struct {
    char text[4096];
} OsPath;

/* Absolute, with links followed. The file must exist. */
bool os_real_path(const char *path, OsPath *out);

/* The running program's own file. */
bool os_program_path(OsPath *out);

/* Where this user's programs keep their data: XDG_DATA_HOME, or the system's own place. It may not
 * exist yet. */
bool os_data_folder(OsPath *out);

/* Makes an empty file with a new name. */
bool os_temporary_file(OsPath *out);

/* Interrupting a script */

enum { OS_TICKS_PER_SECOND = 50 };

/*
 * Each of these may be called in a signal handler or on another thread, and so may touch only
 * atomics and the like. The browser has neither: it calls them from a poll that is compiled into
 * Lua.
 */
typedef struct {
    /* Once a tick, with the processor time that the script's thread has had since the last one.
     * True asks for an interrupt. */
    bool (*tick)(double seconds);

    /* The script's thread stands still, at any instruction. True makes it escape. */
    bool (*interrupt)(void);

    /* The script's thread touched bad memory. True makes it escape; false ends the process. */
    bool (*fault)(void);

    /* Ctrl-C, a closed terminal or `kill`. A second one ends the process. */
    void (*quit)(void);
} OsWatcher;

/* Call once, on the thread that runs scripts. The watcher must last. */
bool os_watch(const OsWatcher *watcher);

/* Calls body, until it returns or escapes. Makes no system call, and does not nest. */
void os_try(void (*body)(void));

/* Leaves os_try at once. Nothing is unwound. */
_Noreturn void os_escape(void);

/* Calls body, so that threads which it starts leave every signal to this one. */
void os_without_signals(void (*body)(void));

#endif
