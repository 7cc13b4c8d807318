/* Follows what a call left in memory and puts it in the reply. Any pointer may be wrong. */
#pragma once

#include "runner/message.h"
#include "runner/values/memory.h"

/* Adds one of a call's parts to the reply, without what the call's CALL_UNREAD leaves out. `owner`
 * is the number of the call if its caller must release the value, and otherwise -1. Arrays that
 * have an owner must not overlap. */
void result_put(const LiveSiblings *call, size_t part, Cursor unread, ptrdiff_t owner);

/* Adds a call's arguments as one list, so that they can share nodes. One with no address is unset.
 */
void arguments_put(const LiveSiblings *call);

/* Whether an `out` string, or array of pointers, still holds only the garbage it started with. */
bool result_is_unwritten(const Type *type, const void *address, const LiveSiblings *siblings);

/* Forgets the arrays of one owner, so that their memory may be used again. -1 means every owner. */
void results_release(ptrdiff_t owner);
