#pragma once

#include "problem/attempt.h"

enum { KEPT_STAGES = 3 };

typedef struct {
    bool changed;
    bool ran_out_of_time; /* so a smaller failure may exist */

    /* Failures that it passed through, the latest first, each well smaller than the next. Where
     * there were fewer, the rest are empty. */
    TestInput stages[KEPT_STAGES];
} Shrinking;

void shrinking_free(Shrinking *shrinking);

/* Makes a failure as small as it can in about this time, keeping the input legal and the verdict
 * the same. A time-out is only probed here, with a shorter timeout: confirm the result. When this
 * fails, as after Ctrl-C, the failure is the smallest so far. `shrinking` comes zeroed. */
MUST_CHECK bool shrink(const Subject *subject, double seconds, Attempt *failure,
                       Shrinking *shrinking, Error *error);
