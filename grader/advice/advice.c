#include "advice/advice.h"

#include "advice/rules.h"
#include "base/text.h"

/* (?&parens) matches a ( with its ) and all between them. */
#define DEFINITIONS "(?(DEFINE)(?<parens>[(](?:[^()]++|(?&parens))*+[)]))"

/* It matches the message, a line feed and the code. It is compiled when first needed. */
static const GRegex *regex_of(const AdviceRule *rule) {
    static GRegex *compiled[MOST_ADVICE_RULES];
    GRegex **regex = &compiled[rule - ADVICE_RULES];
    if (g_once_init_enter(regex)) {
        g_autofree char *pattern = g_strdup_printf("^(?:%s).*\\n(?s:.*?)(?:%s)" DEFINITIONS,
                                                   rule->message != NULL ? rule->message : "",
                                                   rule->code != NULL ? rule->code : "");
        g_once_init_leave(regex, g_regex_new(pattern, 0, 0, NULL));
    }
    return *regex;
}

static const char *apply(const AdviceRule *rule, const Site *site, const char *subject) {
    g_autoptr(GMatchInfo) match = NULL;
    if ((rule->message == NULL && !site->message->is_error) ||
        !g_regex_match(regex_of(rule), subject, 0, &match)) {
        return NULL;
    }
    if (rule->search != NULL) {
        return site->at != NULL ? rule->search(site) : NULL;
    }
    return arena_own(site->arena, g_match_info_expand_references(match, rule->advice, NULL),
                     g_free);
}

Advice advice_for(Arena *arena, const Outline *outline, const Message *message) {
    g_autoptr(Arena) scratch = arena_new();
    Site site = site_find(scratch, outline, message);
    const char *words = text_one_line(scratch, bytes_of(message->text));
    const char *plain = arena_printf(scratch, "%s\n%s", words, site_spell(&site, false));
    const char *marked = arena_printf(scratch, "%s\n%s", words, site_spell(&site, true));
    for (const AdviceRule *rule = ADVICE_RULES; rule->name != NULL; rule++) {
        bool wants_mark = rule->code != NULL && strchr(rule->code, '@') != NULL;
        const char *text = apply(rule, &site, wants_mark ? marked : plain);
        if (text != NULL) {
            return (Advice){rule->name, arena_strdup(arena, text)};
        }
    }
    return (Advice){0};
}
