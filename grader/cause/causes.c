#include "cause/causes.h"

#include "cause/rules.h"

/* The first rule that applies wins, so the surest come first: what was proved, then what accounts
 * for the whole difference, then what is nearly always a mistake, and last what only says where to
 * look. An id is part of the JSON result, and so is listed in docs/explanations.md. */
static const struct {
    CauseRule *rule;
    const char *id, *title;
} CAUSES[] = {
    {missing_ampersand, "missing_ampersand", "A scanf is missing an &"},

    {only_spacing, "spacing", "Only the spacing differs"},
    {only_letter_case, "letter_case", "Only the letter case differs"},
    {only_punctuation, "punctuation", "Only the punctuation differs"},
    {only_case_or_punctuation, "text_details", "Only spacing, letter case or punctuation differ"},
    {only_prompt, "prompt", "Only the prompt differs"},
    {only_decimals, "decimals", "Only the number of decimals differs"},
    {wrong_scanf_type, "scanf_type", "A scanf conversion does not fit its variable"},
    {input_refused, "input_refused", "A scanf's format does not fit the input"},
    {read_past_input, "read_past_input", "It keeps reading after the end of the input"},
    {input_ended, "input_ended", "A scanf reads more than the input has"},
    {lucky_memory, "unset_memory", "Something is used before it is given a value"},
    {wrong_printf_type, "printf_type", "A printf conversion does not fit its value"},
    {empty_body, "empty_body", "A semicolon ends an if or a loop too soon"},
    {assignment_in_condition, "assignment_in_condition", "A condition has = in place of =="},
    {constant_condition, "constant_condition", "A part of a condition has no variable"},
    {missing_terminator, "missing_terminator", "A string's final '\\0' is missing"},
    {no_room_for_string, "no_room_for_string", "An array is too small for its string"},
    {loop_past_end, "loop_past_end", "A loop with <= goes one element too far"},
    {unset_memory, "unset_memory", "Something is used before it is given a value"},
    {stray_print, "stray_print", "The output is right without one or two print statements"},
    {telling_warning, NULL, NULL},
    {took_blank, "took_blank", "A %c reads a blank or a line break"},
    {whole_division, "whole_division", "A fraction such as 1/2 is written with whole numbers"},
    {caret_as_power, "caret_as_power", "^ is used as a power"},

    {endless_loop, NULL, NULL},
    {wrong_branch, NULL, NULL},
    {wrong_wording, "wording", "The wording of the output differs"},
    {never_printed, NULL, NULL},
    {not_a_number, "not_a_number", "A result is nan or inf"},
    {lost_fraction, "lost_fraction", "A result has lost its fraction"},
    {unprintable_output, NULL, NULL},
    {only_order, "order", "The right output, in the wrong order"},
    {extra_output, "extra_output", "The right output, with something more"},
    {missing_output, "missing_output", "The right output, with something left out"},
    {wrong_number, NULL, NULL},
    {wrong_print, NULL, NULL},
    {wrong_return, NULL, NULL},
};

/* The same trail, as if the prompts had never been printed. */
static const Trail *without_prompts(const Evidence *evidence) {
    Trail *trail = ARENA_NEW(evidence->arena, Trail, 1);
    *trail = *evidence->trail;
    trail->print_count = 0;
    for (size_t i = 0, printed = 0; i < evidence->trail->print_count; i++) {
        Print print = evidence->trail->prints[i];
        print.end = (uint32_t)prompts_offset(&evidence->prompts, print.end);
        if (print.end > printed) {
            trail->prints[trail->print_count++] = print;
            printed = print.end;
        }
    }
    return trail;
}

Cause cause_find(const Evidence *whole) {
    Evidence evidence = *whole;
    evidence.trail = whole->prompts.count > 0 ? without_prompts(whole) : whole->trail;
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        Cause cause = {0};
        if (CAUSES[i].rule(&evidence, &cause)) {
            cause.id = CAUSES[i].id;
            cause.title = CAUSES[i].title;
            return cause;
        }
    }
    return (Cause){0};
}
