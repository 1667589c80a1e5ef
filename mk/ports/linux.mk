# Linux, with every library inside but the system's C library.

override SYSTEM := linux
override CC := gcc
override AR := ar
PORT_LIBS := $(LIBRARIES)/libSDL2.a -pthread -ldl -s -Wl,--gc-sections
