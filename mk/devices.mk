# Images, fonts and sound. SDL_image and SDL_mixer are opened at run time, and so are not linked.
HOST_PKGS += libpng freetype2
HOST_APT += libpng-dev libfreetype-dev libsdl2-mixer-dev libsdl2-image-dev
BENCH_APT += love
