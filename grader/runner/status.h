#pragma once

/* `returned` if `main` gave a status, and otherwise 0 (source/status.h). */
int status_of_main(int returned);
