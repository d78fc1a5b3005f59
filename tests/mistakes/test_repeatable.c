/* A seed must give the same cases, edits and questions on every platform, or a report could not be
 * repeated elsewhere. Each is held to a digest. A change that is meant needs the new one, which the
 * failure prints; other tests say whether the results are right. */
#include "stress/problems.h"

#include "lib/base/hash.h"

typedef struct {
    const Problem *problem;
    Writer text;
} Record;

static void add_case(Record *record, TestCase *test_case)
{
    assert_non_null(test_case);
    record->problem->methods->write(record->problem, &(TestInput){&test_case, 1}, &record->text);
    write_format(&record->text, "%s\n", test_case->kind ? test_case->kind : "");
    test_case_release(test_case);
}

static TestCase *make(const Problem *problem, CaseKind kind, size_t which, uint64_t index)
{
    Error error;
    TestCase *made = problem->methods->make(problem, (Recipe){kind, which, 7, index}, &error);
    assert_non_null(made);
    return made;
}

/* Counted, and not asserted at once, so that one run prints them all. */
static int changed_digests;

static void check_digest(void (*fill)(Record *), PuzzleOptions options, uint32_t expected)
{
    Problem *problem = open_problem(options);
    Record record = {problem};
    fill(&record);
    assert_false(record.text.failure);
    uint32_t digest = hash_bytes(HASH_START, record.text.data, record.text.length) >> 32;
    writer_free(&record.text);
    problem_close(problem);
    if (digest == expected) return;
    print_error("the digest 0x%08x is now 0x%08x\n", expected, digest);
    changed_digests++;
}

static void add_stress_series(Record *record)
{
    for (uint64_t index = 0; index < 300; index++)
        add_case(record, make(record->problem, CASE_STRESS, 0, index));
}

static void add_opening(Record *record)
{
    for (uint64_t index = 60; index < 104; index++)
        add_case(record, make(record->problem, CASE_STRESS, 0, index));
}

static void the_stress_series(void **state)
{
    (void)state;
    check_digest(add_stress_series, (PuzzleOptions){&bricks_puzzle}, 0xcf4fdb19);
    check_digest(add_stress_series, (PuzzleOptions){&go_puzzle}, 0x04e23352);
    check_digest(add_opening, (PuzzleOptions){&bricks_puzzle, .makes_tolerated = true}, 0x53408398);
    check_digest(add_opening, (PuzzleOptions){&bricks_puzzle, .reach = REACH_SOLVERS}, 0xc7983852);
    check_digest(add_opening, (PuzzleOptions){&go_puzzle, .reach = REACH_SOLVERS}, 0x061e4b0e);
    check_digest(add_opening, (PuzzleOptions){&go_puzzle, .largest = (int64_t[]){90, 200}},
                 0xe16b9cba);
}

static void add_other_series(Record *record)
{
    const Problem *problem = record->problem;
    add_case(record, make(problem, CASE_SMALLEST, 0, 0));
    for (size_t i = 0; i < 8 * problem->full_size_count; i++)
        add_case(record, make(problem, CASE_FULL_SIZE, i / 8, i));
    for (size_t i = 0; problem->families[i]; i++)
        add_case(record, make(problem, CASE_FAMILY, i, 0));

    int64_t sizes[MAX_SIZES];
    for (size_t i = 0; i < problem->size_count; i++) sizes[i] = problem->sizes[i].usual;
    Error error;
    for (uint64_t index = 0; index < STRONG_CASES; index++)
        add_case(record, problem->methods->make_strong(
                             problem, (Recipe){.index = index, .sizes = sizes}, &error));

    SCOPED(grid_free) Grid grid = {0};
    for (size_t i = 0; i < 300; i++) {
        assert_true(problem->solvers->sample_board(problem, i, &grid));
        add_case(record, problem->solvers->case_of_grid(problem, &grid));
    }
}

static void full_size_family_strong_and_sample_cases(void **state)
{
    (void)state;
    check_digest(add_other_series, (PuzzleOptions){&bricks_puzzle}, 0xe9f1eccf);
    check_digest(add_other_series, (PuzzleOptions){&go_puzzle}, 0x9e7b0df2);
}

static void add_edits_of(Record *record, TestCase *from)
{
    const Problem *problem = record->problem;
    Error error;
    Random random = {1};
    SCOPED_FREE Edits *edits = problem->methods->list_edits(problem, from, &error);
    assert_non_null(edits);
    for (size_t i = 0; i < edits->count + 40; i++) {
        TestCase *edited;
        Random *mixing = i < edits->count ? NULL : &random;
        assert_true(problem->methods->edit(problem, from, edits, i, mixing, &edited, &error));
        write_char(&record->text, edited && test_case_is_smaller(edited, from) ? '<' : '-');
        if (edited) add_case(record, edited);
        if (mixing) add_case(record, problem->methods->mutate(problem, from, &random, &error));
    }
    test_case_release(from);
}

static void add_edits(Record *record)
{
    add_edits_of(record, make(record->problem, CASE_FULL_SIZE, 0, 0));
    for (uint64_t index = 70; index < 80; index++)
        add_edits_of(record, make(record->problem, CASE_STRESS, 0, index));
}

static void add_edits_of_large(Record *record)
{
    add_edits_of(record, make(record->problem, CASE_FULL_SIZE, 0, 0));
}

static void edits_and_mutations(void **state)
{
    (void)state;
    check_digest(add_edits, (PuzzleOptions){&bricks_puzzle}, 0x1e38e78f);
    check_digest(add_edits, (PuzzleOptions){&go_puzzle}, 0x9175a4c7);
    check_digest(add_edits_of_large, (PuzzleOptions){&go_puzzle, .largest = (int64_t[]){40, 50}},
                 0x6ba3a2ea);
    check_digest(add_edits_of_large, (PuzzleOptions){&go_puzzle, .largest = (int64_t[]){100, 101}},
                 0x9b247fd3);
}

static void add_answers_of_models(Record *record)
{
    const Rules *rules = rules_of(record->problem);
    SCOPED(grid_free) Grid grid = {0};
    for (unsigned i = 0; i < 360; i++) {
        assert_true(small_case_draw(rules, &(Random){i}, &grid));
        int64_t right = rules->puzzle->reference(&grid);
        for (const Mistake *mistake = rules->judge->mistakes; mistake->description; mistake++) {
            for (int form = 0; form < MAX_FORMS && mistake->forms[form]; form++) {
                ModelId model = model_make(mistake->forms[form], i % MAX(mistake->styles, 1));
                write_number(&record->text, mistaken_answer(rules->puzzle, &grid, model, right));
            }
        }
    }
}

static void the_answers_of_the_models(void **state)
{
    (void)state;
    check_digest(add_answers_of_models, (PuzzleOptions){&bricks_puzzle, .makes_tolerated = true},
                 0xb63b9b02);
    check_digest(add_answers_of_models, (PuzzleOptions){&go_puzzle}, 0xc0e08e50);
}

static void add_drawings(Record *record)
{
    const Problem *problem = record->problem;
    for (uint64_t index = 0; index < 160; index++) {
        Error error;
        TestCase *made = make(problem, CASE_STRESS, 0, index);
        assert_true(problem->methods->draw(problem, made, index % 2, &record->text, &error));
        test_case_release(made);
    }
}

static void drawings(void **state)
{
    (void)state;
    check_digest(add_drawings, (PuzzleOptions){&bricks_puzzle}, 0x742ce5b3);
    check_digest(add_drawings, (PuzzleOptions){&go_puzzle, .largest = (int64_t[]){110, 110}},
                 0x63ac847c);
}

typedef struct {
    Subject subject;
    Record *record;
    ModelId model;
} Modelled;

static bool run_model(const Subject *subject, Attempt *attempt, RunOptions options, Error *error)
{
    const Modelled *self = (const Modelled *)subject;
    const Problem *problem = subject->problem;
    assert_true(options.may_be_warm); /* or hundreds of questions would each start a JVM */
    assert_true(attempt_begin(attempt, problem, error));
    problem->methods->write(problem, &attempt->input, &self->record->text);
    SCOPED(grid_free) Grid grid = {0};
    for (size_t i = 0; i < attempt->input.count; i++) {
        int64_t right = attempt->input.cases[i]->answer;
        assert_true(builtin_grid(problem, attempt->input.cases[i], &grid));
        int64_t answer = mistaken_answer(puzzle_of(problem), &grid, self->model, right);
        attempt->judgement.replies[i] = (Reply){answer != right, answer};
        if (answer != right) attempt->judgement.verdict = VERDICT_WRONG_ANSWER;
    }
    return true;
}

static void add_questions(Record *record)
{
    const Problem *problem = record->problem;
    const Mistake *mistakes = rules_of(problem)->judge->mistakes;
    for (int pair = 0; pair < 2; pair++) {
        Modelled self = {
            {run_model, problem, NULL, problem->most_cases, 2},
            record,
            model_with(mistakes[4].forms[0], 1, pair ? mistakes[11].forms[0] : NO_FLAW)};
        SCOPED(attempt_free) Attempt attempt = {0};
        Error error;
        for (uint64_t index = 0; !attempt_failed(&attempt); index++) {
            test_input_truncate(&attempt.input, 0);
            assert_true(test_input_take(&attempt.input, make(problem, CASE_STRESS, 0, index)));
            assert_true(
                run_model(&self.subject, &attempt, (RunOptions){.may_be_warm = true}, &error));
        }
        Diagnosis diagnosis;
        assert_true(problem->methods->diagnose(&self.subject, &attempt, &diagnosis, &error));
        write_format(&record->text, "%zu %zu %zu", diagnosis.mistake_count, diagnosis.cases,
                     diagnosis.wrong);
    }
}

static void the_questions_of_a_diagnosis(void **state)
{
    (void)state;
    check_digest(add_questions, (PuzzleOptions){&bricks_puzzle}, 0xdd4a82f2);
    check_digest(add_questions, (PuzzleOptions){&go_puzzle}, 0x04b05d49);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stress_series),
        cmocka_unit_test(full_size_family_strong_and_sample_cases),
        cmocka_unit_test(edits_and_mutations),
        cmocka_unit_test(the_answers_of_the_models),
        cmocka_unit_test(drawings),
        cmocka_unit_test(the_questions_of_a_diagnosis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) || changed_digests;
}
