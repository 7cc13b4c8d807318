/* The rules of advice, and the searches that some of them need. */
#pragma once

#include "advice/site.h"

/* The first rule that holds gives the advice. */
typedef struct {
    const char *name;
    const char *message; /* a pattern for the start of the message; NULL stands for any error */
    const char *code;    /* NULL, or a pattern for site_spell's text, marked if it has an @ */
    const char *advice;  /* \1 is the first capture of the two patterns */
    /* Instead of `advice`, where a pattern cannot tell. It gives NULL if it is not sure. */
    const char *(*search)(const Site *site);
} AdviceRule;

enum { MOST_ADVICE_RULES = 160 };

/* It ends with a rule that has no name. */
extern const AdviceRule ADVICE_RULES[MOST_ADVICE_RULES];

/* names.c */
const char *search_misspelt_keyword(const Site *site);
const char *search_misspelt_name(const Site *site);
const char *search_misspelt_function(const Site *site);
const char *search_scope(const Site *site);
const char *search_other_function(const Site *site);
const char *search_first_declaration(const Site *site);
const char *search_late_function(const Site *site);
const char *search_heading(const Site *site);
const char *search_struct(const Site *site);
const char *search_macro(const Site *site);

/* structure.c */
const char *search_braces(const Site *site);
const char *search_brackets(const Site *site);
const char *search_else(const Site *site);
const char *search_heading_end(const Site *site);
const char *search_semicolon(const Site *site);
