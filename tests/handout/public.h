#define REASON "That is no factor."
