/* Why objects do not link, from their symbol tables. Linkers word and place their complaints in too
 * many ways for those to be read. */
#pragma once

#include "compile/build_dir.h"
#include "source/messages.h"

/* Adds an error at each use of a name that nothing defines, or else at each definition of a name
 * that two objects define. It adds none if the cause is something else. False only on a fault. */
bool unlinked_explain(BuildDir *dir, const Files *objects, const Files *sources, Messages *errors,
                      GError **error);
