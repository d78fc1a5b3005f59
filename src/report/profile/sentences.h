/* What a profile says in words. */
#pragma once

#include "report/page.h"
#include "report/profile/wording.h"

/* Of the source's worst growth, which it must have. */
Phrase growth_headline(const Problem *problem, const SourceProfile *source);

/* Of two sources. */
Phrase difference_headline(const Profile *profile);

/* On the hottest line, and on those that have advice. Each starts as a compiler's message does. */
void write_line_notes(Page *page, const Problem *problem, const SourceProfile *source);

/* The input that the worst growth is of, and memory that grows past its limit. */
void write_growth_causes(Page *page, const Profile *profile, const SourceProfile *source);

/* What the law rests on, and whatever could not be done. */
void write_caveats(Page *page, const Profile *profile, const SourceProfile *source);

void write_inputs_used(Page *page, const Profile *profile, const SourceProfile *source);
