# The libraries that read Tiled's files.
HOST_PKGS += expat jansson zlib libzstd
HOST_APT += libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev
TEST_APT += tiled
