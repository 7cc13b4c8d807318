#pragma once

#define CGRADE_VERSION "1.0.0"
