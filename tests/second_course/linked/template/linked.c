#include "linked.h"
