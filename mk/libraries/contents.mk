# What is taken of each library but SDL. `setup` runs among the copied headers, and `licence`,
# which prints it, in the library's folder.

lua_title := Lua
lua_folder := $(LUA_SOURCE)
lua_files := *.c
lua_without := lua.c luac.c
lua_headers := lua.h luaconf.h lauxlib.h lualib.h
lua_setup := echo '\#define DEB_HOST_MULTIARCH "$(shell $(CC) -dumpmachine)"' >lua5.4-deb-multiarch.h
lua_licence := sed -n '/^\* Copyright (C) 1994/,/SOFTWARE OR THE USE/s/^\* \{0,1\}//p' lua.h
# Windows' longjmp would unwind the stack, which is slow and takes a lock.
lua_linux := -DLUA_USE_LINUX
lua_windows := -D__USE_MINGW_SETJMP_NON_SEH -D__USE_MINGW_ANSI_STDIO
lua_flags := -DLUA_COMPAT_5_3 $(lua_$(SYSTEM)) $(LUA_FLAGS)

mixer_title := SDL_mixer, with stb_vorbis, dr_flac and dr_mp3
mixer_folder := $(SOURCES)/libsdl2-mixer
mixer_files := src/*.c $(addprefix src/codecs/,load_*.c mp3utils.c music_wav.c music_dr*.c music_ogg_stb.c)
mixer_headers := include/SDL_mixer.h
mixer_licence := cat LICENSE.txt src/codecs/dr_libs/LICENSE
mixer_flags := -I$(mixer_folder)/src -I$(mixer_folder)/src/codecs -DMUSIC_WAV -DMUSIC_OGG \
	-DOGG_USE_STB -DMUSIC_FLAC_DRFLAC -DMUSIC_MP3_DRMP3

image_title := SDL_image, with stb_image
image_folder := $(SOURCES)/libsdl2-image
image_files := IMG*.c
image_headers := SDL_image.h
image_licence := cat LICENSE.txt
image_flags := -DUSE_STBIMAGE -DLOAD_JPG -DLOAD_GIF -DLOAD_BMP -DLOAD_TGA -DLOAD_WEBP \
	-DSDL_IMAGE_SAVE_JPG=0 -DSDL_IMAGE_SAVE_PNG=0

webp_title := libwebp
webp_folder := $(SOURCES)/libwebp
webp_files := src/dec/*.c src/utils/*.c $(addprefix src/dsp/,$(addsuffix .c,alpha_processing cpu \
	dec dec_clip_tables filters lossless rescaler upsampling yuv))
webp_without := src/utils/bit_writer_utils.c src/utils/huffman_encode_utils.c
webp_headers := src/webp
# An empty configuration turns off the code for vector instructions.
webp_setup := mkdir -p src/webp && touch src/webp/config.h
webp_licence := cat COPYING
webp_flags := -I$(webp_folder) -DHAVE_CONFIG_H

zlib_title := zlib
zlib_folder := $(SOURCES)/zlib
zlib_files := adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
zlib_headers := zlib.h zconf.h
zlib_licence := cat LICENSE

png_title := libpng
png_folder := $(SOURCES)/libpng1.6
png_files := png*.c
png_without := pngtest.c
png_headers := png.h pngconf.h scripts/pnglibconf.h.prebuilt
png_setup := mv pnglibconf.h.prebuilt pnglibconf.h
png_licence := cat LICENSE
png_flags := -DPNG_ARM_NEON_OPT=0

freetype_title := FreeType (this program is based in part on the work of the FreeType Team)
freetype_folder := $(SOURCES)/freetype
freetype_files := $(addprefix src/base/ft,base.c system.c init.c debug.c bitmap.c mm.c) \
	$(addprefix src/,truetype/truetype.c cff/cff.c sfnt/sfnt.c psaux/psaux.c psnames/psnames.c \
	pshinter/pshinter.c smooth/smooth.c gzip/ftgzip.c)
freetype_headers := include/*
freetype_setup := { printf 'FT_USE_MODULE(FT_Driver_ClassRec, %s_driver_class)\n' tt cff && \
	printf 'FT_USE_MODULE(FT_Module_Class, %s_module_class)\n' sfnt psaux psnames pshinter && \
	echo 'FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)'; } >freetype/config/ftmodule.h
freetype_licence := cat docs/FTL.TXT
freetype_flags := -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB

expat_title := Expat
expat_folder := $(SOURCES)/expat/expat
expat_files := lib/xmlparse.c lib/xmlrole.c lib/xmltok.c
expat_headers := lib/expat.h lib/expat_external.h
expat_entropy := $(if $(filter linux,$(SYSTEM)),HAVE_GETRANDOM,XML_POOR_ENTROPY)
expat_setup := printf '\#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' 'XML_GE 1' 'XML_DTD 1' 'XML_NS 1' \
	$(expat_entropy) >expat_config.h
expat_licence := cat COPYING
expat_flags := -DXML_STATIC -DHAVE_EXPAT_CONFIG_H

jansson_title := Jansson
jansson_folder := $(SOURCES)/jansson
jansson_files := src/*.c
jansson_headers := src/jansson.h android/jansson_config.h
jansson_setup := touch jansson_private_config.h
jansson_licence := cat LICENSE
jansson_flags := -DHAVE_STDINT_H -DHAVE_UNISTD_H -D__USE_MINGW_ANSI_STDIO

zstd_title := Zstandard
zstd_folder := $(SOURCES)/libzstd
zstd_files := lib/common/*.c lib/decompress/*.c
zstd_headers := lib/zstd.h lib/zstd_errors.h
zstd_licence := cat LICENSE
zstd_flags := -DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0 -DZSTD_NO_INLINE -DHUF_FORCE_DECOMPRESS_X1 \
	-DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT

minizip_title := MiniZip
minizip_folder := $(SOURCES)/zlib/contrib/minizip
minizip_files := unzip.c zip.c ioapi.c
minizip_headers := unzip.h zip.h ioapi.h
minizip_licence := sed -n '/Copyright (C) 1998/,/This notice may not/p' unzip.h
minizip_flags := -DUSE_FILE32API -DNOUNCRYPT -DNOCRYPT
