#include "explain/breach.h"

#include "base/text.h"

enum { MOST_CALLERS = 5 };

static const char *rule_words(Arena *arena, const CodeRule *rule) {
    static const char *const WORDS[][2] = {
        [RULE_RECURSION] = {"must not use recursion", "must use recursion"},
        [RULE_LOOPS] = {"must not use a loop", "must use a loop"},
        [RULE_GLOBALS] = {"must not use a global or static variable", ""},
        [RULE_CALL] = {"must not call ", "must call "}};
    return arena_printf(arena, "%s %s%s", rule->function, WORDS[rule->kind][rule->is_required],
                        rule->callee);
}

/* `function` has the use, or names the data that has it. */
static const char *deed_words(Arena *arena, const Breach *breach, const CodeUnit *function) {
    const CodeUse *use = breach->use;
    switch (breach->rule->kind) {
    case RULE_RECURSION:
        return use->target == function || use->target->kind != UNIT_FUNCTION
                   ? "calls itself"
                   : arena_printf(arena, "calls %s, which leads back to it", use->target->name);
    case RULE_LOOPS:
        return use->kind == USE_GOTO ? "has a goto that jumps back, which is a loop" : "has one";
    case RULE_GLOBALS:
        return arena_printf(arena, "uses %s", use->target->name);
    case RULE_CALL:
        break;
    }
    return use->kind == USE_CALL ? "does" : "uses a pointer to it";
}

static void add_place(Findings *findings, const CodePlace *place, Failure *failure) {
    Location where = findings_locate(findings, place->file, place->line, 0);
    if (where.file != NULL && failure->trace_count < MOST_CALLERS) {
        *ARENA_PUSH(findings->arena, failure->trace, failure->trace_count) = where;
    }
}

static const char *forbidden_words(Findings *findings, const Breach *breach, Failure *failure) {
    Arena *arena = findings->arena;
    add_place(findings, &breach->use->place, failure);
    for (const Reached *at = breach->user; at->from != NULL; at = at->from) {
        add_place(findings, &at->by->place, failure);
    }
    const Reached *user = breach->user;
    while (user->unit->kind != UNIT_FUNCTION && user->from != NULL) {
        user = user->from;
    }
    return arena_printf(
        arena, "%s %s",
        user->from == NULL ? "it" : arena_printf(arena, "%s, which it uses,", user->unit->name),
        deed_words(arena, breach, user->unit));
}

static const char *missing_words(const CodeRule *rule) {
    return rule->kind == RULE_RECURSION ? "neither it nor a function that it uses calls itself"
           : rule->kind == RULE_LOOPS   ? "neither it nor a function that it uses has one"
                                        : "neither it nor a function that it uses does";
}

void explain_breach(Findings *findings, const Breach *breach, Failure *failure) {
    Arena *arena = findings->arena;
    const CodeRule *rule = breach->rule;
    const char *words = rule_words(arena, rule);
    const char *deed =
        rule->is_required ? missing_words(rule) : forbidden_words(findings, breach, failure);
    failure->function = findings_heading(findings, rule->function);
    if (failure->trace_count == 0) {
        add_place(findings, &(CodePlace){failure->function.file, failure->function.line}, failure);
    }
    failure->summary =
        text_one_line(arena, bytes_of(arena_printf(arena, "%s, but %s.", words, deed)));
    failure->cause = "broken_rule";
    failure->cause_title =
        text_one_line(arena, bytes_of(arena_printf(arena, "Breaks the rule that %s", words)));
}
