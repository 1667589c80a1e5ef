/* The one place that gives the version: the Makefile reads it from here. */
#ifndef GRAZE_HOST_VERSION_H
#define GRAZE_HOST_VERSION_H

#define GRAZE_VERSION "1.0.0"

#endif
