/* The rules of causes.c's table, by the file that holds them. */
#pragma once

#include "cause/evidence.h"

/* text.c: what the expected and the printed text show by themselves */
CauseRule only_spacing, only_letter_case, only_punctuation, only_case_or_punctuation, only_order,
    unprintable_output, extra_output, missing_output;

/* numbers.c */
CauseRule only_decimals, lost_fraction, not_a_number, wrong_number;

/* prints.c: which statement printed what */
CauseRule only_prompt, stray_print, wrong_print, wrong_return;

/* branches.c: which statement should have printed */
CauseRule wrong_branch, wrong_wording, never_printed;

/* input.c */
CauseRule input_refused, read_past_input, input_ended, took_blank;

/* memory.c */
CauseRule lucky_memory, missing_terminator, no_room_for_string, unset_memory, loop_past_end,
    endless_loop;

/* code.c: what is almost always a mistake, in a statement that ran */
CauseRule empty_body, assignment_in_condition, whole_division, caret_as_power, constant_condition;

/* warnings.c */
CauseRule missing_ampersand, wrong_scanf_type, wrong_printf_type, telling_warning;

/* Says why a statement did not run. `what` is what it does, such as "prints the answer". */
bool say_not_run(const Evidence *evidence, Cause *cause, const Statement *printer,
                 const char *what);

/* The function's first statement that gives the variable a value, or the first that never ran. */
const Statement *find_change(const Evidence *evidence, const char *function, Bytes name,
                             bool never_ran);

/* After blame_print(): if that statement prints one variable, moves the place to where the variable
 * was last changed. Returns a sentence on that with a space before it, or else "". */
const char *blame_change(const Evidence *evidence, Cause *cause);

/* Sets the place to the statement that printed the first wrong character, if that is known. Returns
 * "Line 7", or else "Your code". */
const char *blame_print(const Evidence *evidence, Cause *cause, bool shows_variables);

/* What the condition that governs this statement is when it runs. */
static inline const char *was(const Statement *governed) {
    return governed->is_else ? "false" : "true";
}
