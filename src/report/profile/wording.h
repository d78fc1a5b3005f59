/* The names of things in a profile's report, all printable. */
#pragma once

#include "lib/base/units.h"
#include "profile/profile.h"
#include "report/phrase.h"

/* A user's text, cut so that two fit a sentence. */
Phrase name_text(const char *text);

/* A foretold size is good to two digits at most. */
Shown show_roughly(int64_t size);

Phrase name_source(const SourceProfile *source);

/* "N^2.0", "N log N", "2.0^N", or "1" for a flat law. The law must be known. */
Phrase name_formula(const GrowthLaw *law, const char *size_name);

/* The same for a table, where the law may be unknown. */
Phrase name_law(const GrowthLaw *law, const char *size_name);

/* "N = 1,000, M = 5, 50 cases" */
Phrase name_sizes(const Problem *problem, const InputPlan *plan);

/* "sorted, N = 1,000, 50 cases", with the seed if it is not the profile's. */
Phrase name_input(const Profile *profile, const InputPlan *plan);
Phrase name_input_used(const Profile *profile, const InputUsed *used);

/* "sorted, ties" */
Phrase name_families(const Problem *problem, FamilySet families);
