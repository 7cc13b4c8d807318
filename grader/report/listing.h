/* The student's files on their page, with the findings under the lines that they are about. */
#pragma once

#include "render/page.h"

void page_listings(const Page *page);
