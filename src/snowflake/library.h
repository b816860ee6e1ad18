/* Shelves that the threads of this process lend to each other. */
#pragma once

#include "shelf.h"

typedef struct {
    const char *title; /* the same for the same statements */
    int64_t since;     /* by clock_steady(): they must have been sent no earlier */
    Status (*fill)(Ctx *cx, const Client *client, const void *data, Shelf *out);
    const void *data;
} Loan;

/* Lends a shelf for as long as the context's arena. If none will do, and no other thread is
 * filling one that would, this one does. */
MUST Status library_borrow(Ctx *cx, const Client *client, const Loan *loan, const Shelf **out);

/* Frees the shelves that are too old to lend. */
void library_tidy(void);
