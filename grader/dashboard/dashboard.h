/* The class page. It is fed one result at a time and keeps only a summary of each. */
#pragma once

#include "result/result.h"

typedef struct Dashboard Dashboard;

Dashboard *dashboard_new(void);
void dashboard_free(Dashboard *dashboard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dashboard, dashboard_free)

typedef struct {
    const char *name;      /* the student's, or NULL */
    const char *page;      /* path of their page, relative to the dashboard and not URL-encoded */
    const char *attention; /* why a human should look, or NULL */
} DashboardRow;

/* `result` is not redacted, has its `student`, and has the class's policy applied. */
void dashboard_add(Dashboard *dashboard, const Result *result, const DashboardRow *row);

void dashboard_write(const Dashboard *dashboard, GString *out);
