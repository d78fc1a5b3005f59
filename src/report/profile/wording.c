#include "report/profile/wording.h"

#include "lib/base/text.h"

Phrase name_text(const char *text)
{
    Phrase made;
    copy_printable(made.text, sizeof made.text / 3, text);
    return made;
}

Shown show_roughly(int64_t size)
{
    uint64_t unit = 1;
    while ((uint64_t)size / unit >= 100) unit *= 10;
    return show_count(((uint64_t)size + unit / 2) / unit * unit);
}

Phrase name_source(const SourceProfile *source)
{
    return name_text(source->facts->path);
}

Phrase name_formula(const GrowthLaw *law, const char *size_name)
{
    if (law->law == LAW_EXPONENTIAL) return phrase("%.1f^%s", law->value, size_name);
    if (growth_is_flat(law)) return phrase("1");
    if (!law->has_log) return phrase("%s^%.1f", size_name, law->value);
    if (law->degree == 0) return phrase("log %s", size_name);
    if (law->degree == 1) return phrase("%s log %s", size_name, size_name);
    return phrase("%s^%u log %s", size_name, law->degree, size_name);
}

Phrase name_law(const GrowthLaw *law, const char *size_name)
{
    if (growth_is_flat(law)) return phrase("%s", _("flat"));
    if (growth_is_known(law)) return name_formula(law, size_name);
    return phrase("%s", law->law == LAW_NEITHER ? _("no law") : _("unknown"));
}

static void add_item(Phrase *list, const char *item)
{
    if (*item) *list = phrase("%s%s%s", list->text, *list->text ? ", " : "", item);
}

Phrase name_sizes(const Problem *problem, const InputPlan *plan)
{
    Phrase list = {0};
    for (size_t i = 0; i < problem->size_count; i++)
        add_item(&list, phrase("%s = %s", problem->sizes[i].name,
                               show_count((uint64_t)MAX(plan->sizes[i], 0)).text)
                            .text);
    if (plan->cases > 1)
        add_item(&list, phrase(n_("%zu case", "%zu cases", plan->cases), plan->cases).text);
    return list;
}

Phrase name_input(const Profile *profile, const InputPlan *plan)
{
    const char *name = input_plan_name(profile->problem, plan);
    Phrase list = name_text(plan->is_full_size ? _(name) : name);
    add_item(&list, name_sizes(profile->problem, plan).text);

    if (plan->seed != profile->seed)
        add_item(&list, phrase(_("seed %llu"), (unsigned long long)plan->seed).text);
    return list;
}

Phrase name_input_used(const Profile *profile, const InputUsed *used)
{
    return used->kind == INPUT_GIVEN ? name_text(profile->input_name)
                                     : name_input(profile, &used->plan);
}

Phrase name_families(const Problem *problem, FamilySet families)
{
    Phrase list = {0};
    for (size_t i = 0; i < MAX_PROFILED_FAMILIES; i++)
        if (families & family_set_of(i)) add_item(&list, name_text(problem->families[i]).text);
    return list;
}
