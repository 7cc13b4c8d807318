#include "doctor.h"
