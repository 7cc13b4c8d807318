/* A broken rule, in words and with the lines that lead to it. */
#pragma once

#include "explain/findings.h"
#include "rules/breach.h"

void explain_breach(Findings *findings, const Breach *breach, Failure *failure);
