#include "report/report.h"

const Format FORMATS[] = {
    {"text", write_text},
    {"json", write_json},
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
