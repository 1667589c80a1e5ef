/* Guesses what a misspelt name was meant to be. */
#ifndef GRAZE_BIND_SPELLING_H
#define GRAZE_BIND_SPELLING_H

/* Letters added, dropped, changed or swapped, in either case. Only the first 64 of each count. */
int edit_distance(const char *a, const char *b);

/* Of a NULL-ended list, the name that `typed` is most likely a slip for, or NULL. */
const char *closest_name(const char *typed, const char *const *names);

#endif
