#include "report/report.h"
#include "result/json.h"

void write_json(GString *out, const Result *result, const ReportOptions *options G_GNUC_UNUSED) {
    json_auto_t *json = result_to_json(result);
    json_append(out, json);
}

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
    {"classroom50", write_classroom50},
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
