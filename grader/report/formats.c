#include "report/report.h"

const Format FORMATS[] = {
    {"text", write_text},
    {"json", write_json},
    {"html", write_html},
    {"markdown", write_markdown},
    {"junit", write_junit},
    {"tap", write_tap},
    {"github", write_github},
    {"gradescope", write_gradescope},
    {"autolab", write_autolab},
    {"prairielearn", write_prairielearn},
    {NULL, NULL},
};

const Format *format_find(const char *name) {
    for (const Format *format = FORMATS; format->name != NULL; format++) {
        if (strcmp(format->name, name) == 0) {
            return format;
        }
    }
    return NULL;
}
