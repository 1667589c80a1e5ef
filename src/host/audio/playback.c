/* host.playback: what the sound device is playing. Lua has checked the numbers. */
#include <lauxlib.h>

#include "geom/vec.h"
#include "host/audio/sound_file.h"
#include "host/vm/watchdog.h"

/* Between two frames that are heard, the game moves on by less than this many seconds. */
#define LONGEST_STEP 0.1

typedef struct {
    uint64_t sound;   /* its serial */
    uint64_t started; /* orders the channels by age */
    double volume;
    bool loops;
    bool renewed; /* since the last end_other_loops */
} Channel;

static struct {
    Channel channels[MIXER_CHANNELS];
    uint64_t starts;
    double volume;
    uint64_t music; /* its serial, or 0 */
    bool music_loops;
    double music_position; /* as the game last gave it, in seconds */
    bool is_music_astray;  /* the game has moved on, or back, without it */
    bool paused;
} playing = {.volume = 1};

static const Sound *check_sound(lua_State *L, const AssetKind *kind)
{
    return asset_in_slot(check_asset(L, 1, kind));
}

static int level(double volume)
{
    return (int)(clamp(volume * playing.volume, 0, 1) * MIX_MAX_VOLUME + 0.5);
}

static Uint8 side_level(double pan)
{
    return (Uint8)(clamp(1 + pan, 0, 1) * 255);
}

static void set_channel(const Mixer *mix, int channel, double volume, double pan)
{
    playing.channels[channel].volume = volume;
    mix->Volume(channel, level(volume));
    mix->SetPanning(channel, side_level(-pan), side_level(pan));
}

/* A free channel, or else the oldest that is not a loop. */
static int spare_channel(const Mixer *mix)
{
    int oldest = -1;
    for (int i = 0; i < MIXER_CHANNELS; i++) {
        const Channel *channel = &playing.channels[i];
        if (!mix->Playing(i))
            return i;
        if (!channel->loops && (oldest < 0 || channel->started < playing.channels[oldest].started))
            oldest = i;
    }
    return oldest;
}

static void start_sound(const Mixer *mix, const Sound *sound, double volume, double pan, bool loops)
{
    int channel = spare_channel(mix);
    if (channel < 0)
        return;
    /* Halting clears the channel's panning, so it comes first. */
    mix->HaltChannel(channel);
    playing.channels[channel] = (Channel){sound->serial, ++playing.starts, volume, loops, true};
    set_channel(mix, channel, volume, pan);
    mix->PlayChannelTimed(channel, sound->chunk, loops ? -1 : 0, -1);
    if (loops && playing.paused)
        mix->Pause(channel);
}

static bool renew_loop(const Mixer *mix, const Sound *sound, double volume, double pan)
{
    for (int i = 0; i < MIXER_CHANNELS; i++) {
        Channel *channel = &playing.channels[i];
        if (channel->loops && channel->sound == sound->serial) {
            channel->renewed = true;
            set_channel(mix, i, volume, pan);
            return true;
        }
    }
    return false;
}

/* load(path, is_music) */
static int l_load(lua_State *L)
{
    check_sound(L, lua_toboolean(L, 2) ? &music_asset : &sound_asset);
    return 0;
}

/* play(path, volume, pan, loops) */
static int l_play(lua_State *L)
{
    double volume = luaL_checknumber(L, 2);
    double pan = luaL_checknumber(L, 3);
    bool loops = lua_toboolean(L, 4);
    const Sound *sound = check_sound(L, &sound_asset);
    const Mixer *mix = mixer_audible();
    watchdog_hold();
    if (mix && !(loops && renew_loop(mix, sound, volume, pan)))
        start_sound(mix, sound, volume, pan, loops);
    watchdog_release();
    return 0;
}

static void halt(const Mixer *mix, int channel)
{
    watchdog_hold();
    mix->HaltChannel(channel);
    playing.channels[channel] = (Channel){0};
    watchdog_release();
}

/* end_other_loops(): ends those that were not played again since the last call. */
static int l_end_other_loops(lua_State *L)
{
    (void)L;
    const Mixer *mix = mixer_audible();
    for (int i = 0; mix && i < MIXER_CHANNELS; i++) {
        if (playing.channels[i].loops && !playing.channels[i].renewed)
            halt(mix, i);
        playing.channels[i].renewed = false;
    }
    return 0;
}

/* stop([path]) */
static int l_stop(lua_State *L)
{
    uint64_t serial = lua_isnoneornil(L, 1) ? 0 : check_sound(L, &sound_asset)->serial;
    const Mixer *mix = mixer_audible();
    for (int i = 0; mix && i < MIXER_CHANNELS; i++)
        if (!serial || playing.channels[i].sound == serial)
            halt(mix, i);
    return 0;
}

static void start_music(const Mixer *mix, const Sound *music, double fade)
{
    mix->HaltMusic();
    double position = playing.music_position;
    double duration = music && mix->MusicDuration ? mix->MusicDuration(music->music) : -1;
    bool is_over = duration > 0 && position >= duration && !playing.music_loops;
    if (!music || is_over)
        return;
    int repeats = playing.music_loops ? -1 : 0;
    int fade_ms = (int)(clamp(fade - position, 0, 3600) * 1000);
    position = duration > 0 ? fmod(position, duration) : position;
    if (mix->FadeInMusicPos(music->music, repeats, fade_ms, position) != 0 && playing.music_loops)
        mix->FadeInMusicPos(music->music, repeats, fade_ms, 0);
    if (playing.paused)
        mix->PauseMusic();
}

/* music([path, volume, loops, fade, position]): what is playing already plays on, unless the
 * position has jumped. */
static int l_music(lua_State *L)
{
    double volume = luaL_optnumber(L, 2, 1);
    bool loops = lua_toboolean(L, 3);
    double fade = luaL_optnumber(L, 4, 0);
    double position = luaL_optnumber(L, 5, 0);
    const Sound *music = lua_isnoneornil(L, 1) ? NULL : check_sound(L, &music_asset);
    uint64_t serial = music ? music->serial : 0;
    const Mixer *mix = mixer_audible();
    if (!mix)
        return 0;
    watchdog_hold();
    if (music && mix->VolumeMusic(-1) != level(volume))
        mix->VolumeMusic(level(volume));
    double step = position - playing.music_position;
    bool is_other = serial != playing.music || loops != playing.music_loops;
    playing.is_music_astray |= step < 0 || step > (playing.paused ? 0 : LONGEST_STEP);
    playing.music = serial;
    playing.music_loops = loops;
    playing.music_position = position;
    /* Seeking can be slow, so a rewind does it once, when the game plays on. */
    if (is_other || (playing.is_music_astray && !playing.paused)) {
        start_music(mix, music, fade);
        playing.is_music_astray = false;
    }
    watchdog_release();
    return 0;
}

/* set_volume(volume): music follows at its next call. */
static int l_set_volume(lua_State *L)
{
    double volume = luaL_checknumber(L, 1);
    const Mixer *mix = volume == playing.volume ? NULL : mixer_audible();
    watchdog_hold();
    playing.volume = volume;
    for (int i = 0; mix && i < MIXER_CHANNELS; i++)
        mix->Volume(i, level(playing.channels[i].volume));
    watchdog_release();
    return 0;
}

/* pause(on) */
static int l_pause(lua_State *L)
{
    bool paused = lua_toboolean(L, 1);
    const Mixer *mix = paused == playing.paused ? NULL : mixer_audible();
    watchdog_hold();
    playing.paused = paused;
    if (mix) {
        (paused ? mix->Pause : mix->Resume)(-1);
        (paused ? mix->PauseMusic : mix->ResumeMusic)();
    }
    watchdog_release();
    return 0;
}

int luaopen_host_playback(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"load", l_load},   {"play", l_play},   {"end_other_loops", l_end_other_loops},
        {"stop", l_stop},   {"music", l_music}, {"set_volume", l_set_volume},
        {"pause", l_pause}, {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
